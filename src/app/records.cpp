#include "app/records.h"

#include <algorithm>

#include "app/commands.h"

namespace qiguan::app {

std::vector<std::string> written_formats(const Catalog& catalog) {
    std::vector<std::string> ids{std::string(save_format)};
    for (const GameKind* kind : catalog) {
        for (const RecordFormat& format : kind->formats)
            if (format.write && std::ranges::count(ids, format.id) == 0) ids.push_back(format.id);
        if (kind->layouts && std::ranges::count(ids, kind->layouts->file_format) == 0)
            ids.push_back(kind->layouts->file_format);
    }
    return ids;
}

Result<RecordFile> file_from(const Arguments& arguments, const Catalog& catalog) {
    if (arguments.game.empty()) return open_record_file(catalog, arguments.file, arguments.encoding);
    const auto kind = find_game(catalog, arguments.game);
    return kind ? open_record_file({*kind}, arguments.file, arguments.encoding) : kind.failure();
}

void warn_of_file(const RecordFile& file) {
    if (!file.charset_remark.empty()) warn(file.charset_remark);
    for (const Message& remark : file.remarks) warn(remark);
}

std::size_t index_from(const Arguments& arguments) {
    return arguments.index.value_or(1) - 1;
}

}  // namespace qiguan::app
