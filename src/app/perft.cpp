#include <fmt/core.h>

#include "app/commands.h"
#include "app/terms.h"
#include "core/match_record.h"

namespace qiguan::app {

int run_perft(const Arguments& arguments, tui::Context& context) {
    const auto kind = find_game(context.catalog, arguments.game);
    if (!kind) return misused(kind.error());
    auto setup = setup_from(arguments, **kind);
    if (!setup) return misused(setup.error());
    if (!arguments.moves.empty()) {
        auto match = Match::start(**kind, {.setup = *setup});
        if (!match) return failed(match.error());
        if (const auto played = play_moves(*match, arguments.moves); !played) return failed(played.error());
        setup->position = match->fullest_view().position();
    }
    const auto count = (*kind)->perft(*setup, arguments.depth);
    if (!count) return failed(count.error());
    fmt::print("{}\n", *count);
    return exit_success;
}

}  // namespace qiguan::app
