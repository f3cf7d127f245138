#include <fmt/core.h>

#include "app/commands.h"
#include "app/terms.h"

namespace qiguan::app {

int run_perft(const Arguments& arguments, tui::Context& context) {
    const auto kind = find_game(context.catalog, arguments.game);
    if (!kind) return misused(kind.error());
    const auto setup = setup_from(arguments, **kind);
    if (!setup) return misused(setup.error());
    const auto count = (*kind)->perft(*setup, arguments.depth);
    if (!count) return failed(count.error());
    fmt::print("{}\n", *count);
    return exit_success;
}

}  // namespace qiguan::app
