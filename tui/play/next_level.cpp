#include "tui/play/next_level.h"

#include <string>
#include <utility>

#include "core/storage/player_stats.h"
#include "tui/preferences.h"
#include "tui/screens/new_game.h"

namespace qiguan::tui {

std::optional<Row> next_level_row(Shell& shell, const SeatView& match, std::function<void()> leave) {
    if (!counts_as_result(match)) return std::nullopt;
    const GameKind& kind = match.kind();
    const std::optional<int> level = suggested_level(read_results(kind));
    if (!level || level == opponent_level(match)) return std::nullopt;
    return Row{msg("Try level {0} next", *level), [&shell, &kind, level, leave = std::move(leave)] {
                   // If the settings cannot be written, the value still holds for this run.
                   (void)shell.change_setting(new_game_prefix(kind) + ".level", std::to_string(*level));
                   leave();
                   open_new_game(shell, kind);
               }};
}

}  // namespace qiguan::tui
