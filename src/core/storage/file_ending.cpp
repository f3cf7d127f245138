#include "core/storage/file_ending.h"

#include <algorithm>
#include <filesystem>
#include <vector>

#include "core/base/text.h"
#include "core/storage/save_file.h"

namespace qiguan {
namespace {

bool has_ending(std::string_view path, const std::string& extension) {
    return extension != "txt" &&
           to_lower(std::filesystem::path(path).extension().string()) == "." + extension;
}

}  // namespace

const RecordFormat* writer_named_by(const GameKind& kind, std::string_view path) {
    for (const RecordFormat& format : kind.formats)
        if (format.write && has_ending(path, format.extension)) return &format;
    return nullptr;
}

bool names_layout_file(const GameKind& kind, std::string_view path) {
    return kind.layouts && has_ending(path, kind.layouts->file_format);
}

bool has_record_extension(const Catalog& catalog, std::string_view path) {
    const std::string extension = to_lower(std::filesystem::path(path).extension().string());
    for (const GameKind* kind : catalog) {
        if (names_layout_file(*kind, path)) return true;
        for (const RecordFormat& format : kind->formats)
            if (extension == "." + format.extension) return true;
    }
    return extension == save_extension;
}

Result<void> check_ending(const Catalog& catalog, const GameKind& kind, std::string_view path) {
    const auto is_named = [path](const RecordFormat& format) { return has_ending(path, format.extension); };
    const auto knows_it = [&](const GameKind* each) {
        return names_layout_file(*each, path) || std::ranges::any_of(each->formats, is_named);
    };
    if (writer_named_by(kind, path) || std::ranges::none_of(catalog, knows_it)) return {};
    std::vector<std::string> endings{".qiguan"};
    for (const RecordFormat& format : kind.formats)
        if (format.write && format.extension != "txt") endings.push_back("." + format.extension);
    return fail("A game of {0} cannot be written as \"{1}\". Choose from: {2}.", kind.title,
                excerpt(std::filesystem::path(path).extension().string()), join(endings, ", "));
}

}  // namespace qiguan
