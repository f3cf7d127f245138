#include "core/storage/record_output.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>
#include <vector>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/os/files.h"
#include "core/storage/record_file.h"

namespace qiguan {
namespace {

// The records that a file holds now.
std::optional<RecordFile> existing_records(const Catalog& catalog, const std::string& path,
                                           std::string encoding = {}) {
    if (std::error_code missing;
        path == "-" || is_stream(path) || !std::filesystem::is_regular_file(path, missing))
        return std::nullopt;
    // The file may have been saved as UTF-8 since the charset was chosen.
    if (const auto bytes = encoding.empty() ? std::string() : read_file(path); bytes && is_utf8(*bytes))
        encoding.clear();
    auto file = open_record_file(catalog, path, encoding);
    if (!file || !file->games) return std::nullopt;
    return *std::move(file);
}

// The index of the game that a record was read from, or the number of games if it is no longer there.
std::size_t find_origin(const RecordFile& file, const Origin& origin) {
    const auto is_it = [&](std::size_t index) { return file.fingerprint(index) == origin.fingerprint; };
    if (origin.index < file.size() && is_it(origin.index)) return origin.index;
    std::size_t index = 0;
    while (index < file.size() && !is_it(index)) ++index;
    return index;
}

Failure would_destroy(const RecordFile& file) {
    return fail("{0} holds {1} games, and this one cannot be put among them. Choose another name.",
                printable(file.path), file.size());
}

// The text is read back first, to be sure that every other game is still one.
Result<Origin> write_among(const RecordFile& file, std::size_t index, std::string_view game) {
    const auto text = file.games->with_game(index, game);
    if (!text) return would_destroy(file);
    if (!file.charset_remark.empty() && text->find(undecoded_byte) != std::string::npos)
        return fail("Saving in {0} would spoil the text that could not be decoded. Choose another name.",
                    printable(file.path));
    auto games = file.format->open({*text});
    if (!games || (*games)->size() != std::max(file.size(), index + 1)) return would_destroy(file);
    if (const auto written = write_output(file.path, *text); !written) return written.failure();
    return Origin{file.path, "", index, RecordFile{.games = *std::move(games)}.fingerprint(index)};
}

}  // namespace

Result<const RecordFormat*> find_writer(const GameKind& kind, std::string_view id) {
    std::vector<std::string> known;
    for (const RecordFormat& format : kind.formats) {
        if (!format.write) continue;
        if (format.id == to_lower(id)) return &format;
        known.push_back(format.id);
    }
    if (kind.layouts) known.push_back(kind.layouts->file_format);
    known.emplace_back("save");
    return fail("A game of {0} cannot be written as \"{1}\". Choose from: {2}.", kind.title, excerpt(id),
                join(known, ", "));
}

Result<const RecordFormat*> writer_for_notes(const GameKind& kind, std::string_view path,
                                             std::string_view usual) {
    const std::string extension = extension_of(path);
    // Any format is text, so that ending asks for none of them.
    const auto asks_for = [&](const RecordFormat& format) {
        return format.extension == extension && extension != "txt";
    };
    const RecordFormat* chosen = nullptr;
    for (const RecordFormat& format : kind.formats)
        if (format.write && format.keeps_comments &&
            (!chosen || asks_for(format) || (format.id == usual && !asks_for(*chosen))))
            chosen = &format;
    if (!chosen) return fail("{0} has no format that keeps comments.", kind.title);
    if (!asks_for(*chosen) && std::ranges::any_of(kind.formats, asks_for))
        return fail("qiguan cannot write comments into a .{0} file. Choose .{1}.", extension,
                    chosen->extension);
    return chosen;
}

Result<void> write_output(const std::string& path, std::string_view bytes, Access access) {
    const Result<Descriptor> lock = is_save_file(path) ? lock_against_writers(path) : Descriptor();
    return lock ? write_file(path, bytes, access) : lock.failure();
}

bool is_same_file(const std::string& one, const std::string& another) {
    std::error_code missing;
    return one != "-" && std::filesystem::equivalent(one, another, missing);
}

std::size_t games_in_file(const Catalog& catalog, const std::string& path) {
    const auto file = existing_records(catalog, path);
    return file ? file->size() : 0;
}

Result<void> check_not_collection(const Catalog& catalog, const std::string& path) {
    const auto file = existing_records(catalog, path);
    return file && file->size() > 1 ? would_destroy(*file) : Result<void>();
}

Result<void> write_one_game(const Catalog& catalog, const std::string& path, std::string_view bytes,
                            Access access) {
    if (auto allowed = check_not_collection(catalog, path); !allowed) return allowed;
    return write_output(path, bytes, access);
}

Result<void> check_nothing_is_dropped(const Record& record, const std::string& path) {
    if ((record.fault.empty() && !record.has_omissions) || !is_same_file(record.origin.path, path)) return {};
    return fail(
        "{0} has moves that could not be read, and saving there would drop them. Choose another name.",
        printable(path));
}

Result<Origin> write_record(const Catalog& catalog, const std::string& path, const RecordFormat& format,
                            const Record& record) {
    const auto bytes = format.write(record);
    if (!bytes) return bytes.failure();
    if (const auto whole = check_nothing_is_dropped(record, path); !whole) return whole.failure();

    const bool is_own_file = is_same_file(record.origin.path, path);
    if (const auto file = existing_records(catalog, path, is_own_file ? record.origin.encoding : "")) {
        const std::size_t index = is_own_file ? find_origin(*file, record.origin) : file->size();
        const bool fits = file->format == &format && !file->is_packed && !format.holds_one_game;
        if (fits && file->size() > 1) return write_among(*file, index, *bytes);
        if (file->size() > 1) return would_destroy(*file);
        if (file->is_packed)
            return fail("{0} is an archive, which qiguan only reads. Choose another name.", printable(path));
    }
    if (const auto written = write_output(path, *bytes); !written) return written.failure();
    auto games = format.open({*bytes});
    return Origin{path, "", 0, games ? RecordFile{.games = *std::move(games)}.fingerprint(0) : 0};
}

}  // namespace qiguan
