#include <fmt/format.h>

#include <cstdio>
#include <vector>

#include "app/commands.h"
#include "app/position_flags.h"
#include "core/library/library.h"

namespace qiguan::app {

int run_explore(const Arguments& arguments, tui::Context& context) {
    const auto position = position_from(arguments, context.catalog, Use::explore_file, Use::explore_position);
    if (!position.game) return position.status;
    const SeatView& view = position.game->match->view(Seat::first);
    if (!view.kind().master_games) return failed(msg("There is no explorer for {0}.", view.kind().title));

    int status = exit_success;
    const Library library(context.catalog, [&status](const Message& damage) { status = failed(damage); });
    if (const auto ready = arguments.mine ? library.add_finished_saves() : Result<void>(); !ready)
        warn(ready.error());
    const auto rows = arguments.mine ? library.explore(view.game()) : master_moves(view.kind(), view.game());
    if (!rows) return failed(rows.error());
    for (const ExplorerRow& row : *rows)
        std::puts(fmt::format("{}\t{}\t{}\t{}\t{}", row.action(), row.tally.games, row.tally.first_wins,
                              row.tally.draws, row.tally.second_wins)
                      .c_str());
    return status;
}

}  // namespace qiguan::app
