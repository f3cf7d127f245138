#include "app/flags.h"
#include "app/terms.h"
#include "app/views.h"
#include "core/results.h"

namespace qiguan::app {
namespace {

Result<void> seat_players(const Arguments& arguments, const tui::Context& context, const GameKind& kind,
                          Terms& terms) {
    const auto computer = with_computer_flags(
        {.control = Control::computer, .engine = kind.engines.front().id}, arguments, kind);
    if (!computer) return computer.failure();
    if (arguments.opponent == "human" && !arguments.watch) return {};

    terms.players = {*computer, *computer};
    if (!arguments.watch)
        terms.players[own_seat(arguments, terms)] = {.name = std::string(context.settings.get("name"))};
    return {};
}

}  // namespace

int run_play(const Arguments& arguments, tui::Context& context) {
    const GameKind& kind = **find_game(context.catalog, arguments.game);
    if (const auto heeded = check_flags(arguments, Use::play, {&kind}); !heeded)
        return misused(heeded.error());
    auto terms = terms_from(arguments, kind);
    if (!terms) return misused(terms.error());
    if (const auto seated = seat_players(arguments, context, kind, *terms); !seated)
        return misused(seated.error());

    auto match = Match::start(kind, *terms);
    if (!match) return failed(match.error());
    if (const auto played = play_opening(arguments, *match); !played) return failed(played.error());
    mark_head_start(*match);
    auto file = save_file_from(arguments);
    if (!file) return failed(file.error());
    return play_here(arguments, context, *std::move(match), *std::move(file));
}

}  // namespace qiguan::app
