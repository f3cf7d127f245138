#include "app/records.h"

namespace qiguan::app {

Result<RecordFile> file_from(const Arguments& arguments, const Catalog& catalog) {
    if (arguments.game.empty()) return open_record_file(catalog, arguments.file);
    const auto kind = find_game(catalog, arguments.game);
    return kind ? open_record_file({*kind}, arguments.file) : kind.failure();
}

std::size_t index_from(const Arguments& arguments) {
    return arguments.index.value_or(1) - 1;
}

}  // namespace qiguan::app
