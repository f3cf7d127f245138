#include "games/junqi/two/engine/engine_base.h"

#include <utility>

#include "games/junqi/two/game.h"

namespace qiguan::junqi {
namespace {

constexpr double nominal_nodes_per_second = 1'000'000;

}  // namespace

Result<Analysis> EngineBase::think(const Game& view, Seat seat, const SearchLimits& limits,
                                   std::stop_token stop, const Progress& progress) {
    const auto* game = dynamic_cast<const JunqiGame*>(&view);
    if (game == nullptr) return fail("This engine plays only Junqi.");
    if (!game->state()) {
        if (!view.status().may_act[seat]) return fail("This side's layout is already final.");
        Random random(limits.seed);
        return Analysis{.lines = {{.actions = {"layout " + text_of(arrange(game->rules(), random))},
                                   .score = {.lead = 0}}}};
    }
    const State& state = *game->state();
    if (state.moves().empty()) return fail("junqi|The game is over.");
    if (state.turn() != seat) return fail("junqi|It is not your turn.");
    if (state.rules().mode == Mode::dark) {
        const auto& deductions = state.deductions();
        if (!deductions || deductions->enemy() == state.position().turn() || !deductions->consistent_army())
            return fail("In a dark game the engine needs the view of the side to move.");
    }
    return choose(state, limits.at_speed(nominal_nodes_per_second), std::move(stop), progress);
}

}  // namespace qiguan::junqi
