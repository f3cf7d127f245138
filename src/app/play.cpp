#include "app/terms.h"
#include "app/views.h"
#include "core/layout_library.h"
#include "core/match_record.h"
#include "core/results.h"

namespace qiguan::app {
namespace {

Result<void> seat_players(const Arguments& arguments, const tui::Context& context, const GameKind& kind,
                          Terms& terms) {
    const auto engine = find_engine(kind, arguments.engine);
    if (!engine) return engine.failure();
    if (arguments.opponent == "human" && !arguments.watch) return {};

    Player computer{
        .control = Control::computer, .engine = (*engine)->id, .move_time = budget_from(arguments).move_time};
    computer.level = arguments.level.value_or(computer.level);
    terms.players = {computer, computer};
    if (!arguments.watch)
        terms.players[own_seat(arguments, terms)] = {.name = std::string(context.settings.get("name"))};
    return {};
}

Result<void> play_layout(const Arguments& arguments, Match& match) {
    if (arguments.layout.empty() || match.status().phase != Phase::setup) return {};
    const Seat seat = own_seat(arguments, match.terms());
    const auto layout = find_layout(match.kind(), arguments.layout, ~match.terms().setup.deal);
    if (!layout) return layout.failure();
    const auto action = match.read(seat, "layout " + *layout);
    return action ? match.play(seat, *action) : action.failure();
}

}  // namespace

int run_play(const Arguments& arguments, tui::Context& context) {
    const GameKind& kind = **find_game(context.catalog, arguments.game);
    auto terms = terms_from(arguments, kind);
    if (!terms) return misused(terms.error());
    if (const auto seated = seat_players(arguments, context, kind, *terms); !seated)
        return misused(seated.error());

    auto match = Match::start(kind, *terms);
    if (!match) return failed(match.error());
    if (const auto laid = play_layout(arguments, *match); !laid) return failed(laid.error());
    if (const auto played = play_moves(*match, arguments.moves); !played) return failed(played.error());
    mark_head_start(*match);
    auto file = save_file_from(arguments);
    if (!file) return failed(file.error());
    return play_here(arguments, context, *std::move(match), *std::move(file));
}

}  // namespace qiguan::app
