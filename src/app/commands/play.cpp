#include <cstddef>
#include <string>
#include <utility>

#include "app/allowed_flags.h"
#include "app/match_flags.h"
#include "app/select_ui.h"
#include "core/storage/engine_settings.h"
#include "core/storage/player_stats.h"

namespace qiguan::app {
namespace {

Result<void> seat_players(const Arguments& arguments, const tui::Context& context, const GameKind& kind,
                          MatchConfig& config) {
    const auto computer =
        with_computer_flags({.type = PlayerType::computer, .engine = default_engine(context.settings, kind)},
                            arguments, kind, context.settings);
    if (!computer) return computer.failure();
    if (!arguments.players.empty()) {
        if (arguments.players.size() != kind.seats().size())
            return fail("{0} has {1} seats.", kind.title, kind.seats().size());
        for (const Seat seat : kind.seats())
            if (arguments.players[static_cast<std::size_t>(seat)] == "computer")
                config.players[seat] = *computer;
        if (const auto own = lone_human(kind, config))
            config.players[*own].name = context.settings.get("name");
        return {};
    }
    if (arguments.opponent == "human" && !arguments.watch) return {};

    for (const Seat seat : kind.seats()) config.players[seat] = *computer;
    if (!arguments.watch)
        config.players[own_seat(arguments, kind, config)] = {.name =
                                                                 std::string(context.settings.get("name"))};
    return {};
}

}  // namespace

int run_play(const Arguments& arguments, tui::Context& context) {
    const GameKind& kind = **find_game(context.catalog, arguments.game);
    if (const auto heeded = check_flags(arguments, Use::play, {&kind}); !heeded)
        return misused(heeded.error());
    auto config = config_from(arguments, kind);
    if (!config) return misused(config.error());
    if (const auto seated = seat_players(arguments, context, kind, *config); !seated)
        return misused(seated.error());

    auto match = Match::start(kind, *config);
    if (!match) return failed(match.error());
    if (const auto played = play_opening(arguments, *match); !played) return failed(played.error());
    mark_head_start(*match);
    auto file = save_file_from(arguments);
    if (!file) return failed(file.error());
    return play_here(arguments, context, *std::move(match), *std::move(file));
}

}  // namespace qiguan::app
