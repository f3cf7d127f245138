#include "games/junqi/train/self_play.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>

#include "games/junqi/common/rules/formations.h"
#include "games/junqi/train/table.h"
#include "games/junqi/two/engine/dark_search.h"
#include "games/junqi/two/engine/draws.h"
#include "games/junqi/two/engine/layouts.h"
#include "games/junqi/two/engine/open_search.h"
#include "games/junqi/two/rules/setup_phase.h"

namespace qiguan::junqi {
namespace {

// Short, so that little time goes on waiting moves.
constexpr int self_play_quiet_limit = 30;
constexpr double house_rule_share = 0.1;
// The network must also know what people set up, and what nobody should.
constexpr double sensible_layout_share = 0.25;
constexpr double wild_layout_share = 0.05;
constexpr float wild_temperature = 100;
constexpr float lowest_temperature = 2;
constexpr float highest_temperature = 10;
// The other games are played out, so that it learns to finish them.
constexpr double adjudicated_share = 0.7;
constexpr float decided_value = 0.85F;
constexpr int decided_plies = 6;
constexpr float drawn_material_share = 0.5F;

Layout layout_by(const Network& network, const Rules& rules, Random& random) {
    const double choice = random.fraction();
    if (choice < sensible_layout_share) return random_layout(random);
    const float temperature =
        choice < sensible_layout_share + wild_layout_share
            ? wild_temperature
            : std::lerp(lowest_temperature, highest_temperature, static_cast<float>(random.fraction()));
    return sample_layout(network, rules, temperature, random);
}

RootMove best_move(const State& view, const Network& network, int nodes, TranspositionTable& table,
                   Random& random) {
    search::Limiter limiter({.nodes = nodes}, {}, std::nullopt, 1);
    const Progress silence;
    const SearchRequest request{.state = view,
                                .network = network,
                                .limiter = limiter,
                                .seed = random.next(),
                                .nodes = nodes,
                                .contempt = playing_contempt,
                                .progress = silence};
    return (view.deductions() ? search_dark(request) : search_open(request, table)).moves.front();
}

// Whether an army could hunt down all the enemy's pieces: one of its soldiers beats every one of them.
bool outranks_all(const PieceCounts& counts, Army army) {
    for (int kind = marshal; kind <= engineer && counts[enemy_of(army)][kind] == 0; ++kind)
        if (counts[army][kind] > 0) return true;
    return false;
}

// Red's. A real search would win many games that one this short draws, so there the material counts a little.
// In flip mode the flag is mostly out of reach, and material is of use only to an army that outranks the
// other.
float final_value(const State& referee) {
    if (const auto winner = referee.outcome()->winner)
        return (*winner == Team::first) == (referee.army_of(Seat::first) == red) ? 1 : -1;
    const PieceCounts counts = piece_counts(referee.position());
    const float lead = material_lead(counts, red);
    if (referee.rules().mode == Mode::flip && !outranks_all(counts, lead > 0 ? red : blue)) return 0;
    return drawn_material_share * value_of_lead(lead);
}

}  // namespace

Diagram random_start(const ByArmy<const Network*>& networks, Random& random) {
    Rules rules{.mode = networks[red]->mode,
                .mine_goes = random.fraction() < house_rule_share,
                .quiet_limit = self_play_quiet_limit};
    if (rules.mode != Mode::flip)
        return {position_of(
            rules, {layout_by(*networks[red], rules, random), layout_by(*networks[blue], rules, random)})};
    if (random.fraction() < 2 * house_rule_share)
        rules.flag_taker = random.below(2) == 0 ? FlagTaker::any : FlagTaker::weakest;
    return deal_face_down(rules, random.next());
}

PlayedGame play_game(const ByArmy<const Network*>& networks, const Diagram& start, int nodes,
                     double random_share, Random& random) {
    PlayedGame game{.start = start};
    Table table(start);
    ByArmy<TranspositionTable> tables;
    const bool may_adjudicate = random.fraction() < adjudicated_share;
    for (int decided = 0; !table.referee().outcome();) {
        const Army army = table.turn();
        const State& view = table.view(army);
        const RootMove best = best_move(view, *networks[army], nodes, tables[army], random);
        const float value = value_of_lead(best.lead);
        PlayedGame::Ply ply{.move = best.move, .is_random = random.fraction() < random_share};
        if (fading_of(view.position()) == 0 && view.diagram().colours_chosen) ply.value = value;
        if (ply.is_random) ply.move = random.pick(view.moves());
        game.plies.push_back(ply);
        (void)table.play(ply.move);

        const float for_red = army == red ? value : -value;
        decided = std::abs(value) > decided_value && for_red * game.result > 0 ? decided + 1 : 0;
        game.result = for_red;
        if (may_adjudicate && decided >= decided_plies) return game;
    }
    game.result = final_value(table.referee());
    return game;
}

}  // namespace qiguan::junqi
