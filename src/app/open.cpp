#include "app/views.h"
#include "core/save_list.h"

namespace qiguan::app {

int run_open(const Arguments& arguments, tui::Context& context) {
    auto file = arguments.save.empty() || arguments.save == arguments.file ? SaveFile::resume(arguments.file)
                                                                           : save_file_from(arguments);
    if (!file) return failed(file.error());
    auto match = load_save(context.catalog, arguments.file);
    if (!match) return failed(match.error());
    return play_here(arguments, context, *std::move(match), *std::move(file));
}

}  // namespace qiguan::app
