#include "games/junqi/two/engine/dark_evaluation.h"

#include <algorithm>
#include <numeric>

namespace qiguan::junqi {
namespace {

constexpr float information_share = 0.2F;
// The battle bonus just before the quiet limit, and the deficit beyond which a draw is welcome.
constexpr float max_battle_bonus = 30;
constexpr float hopeless_deficit = 150;

float dot(const ByKind<float>& one, const ByKind<float>& two) {
    return std::inner_product(one.begin(), one.end(), two.begin(), 0.0F);
}

float flag_chance_beside(const Position& position, const Beliefs& belief, Army army, Square square) {
    float chance = 0;
    for (const Square neighbour : Squares{adjacency[square].neighbours & position.pieces(army)})
        chance += belief[neighbour][flag];
    return chance;
}

}  // namespace

DarkEvaluation::DarkEvaluation(const State& state, const Beliefs& belief, float contempt)
    : own_(state.position().turn()), contempt_(contempt) {
    const Position& position = state.position();
    const Army enemy = enemy_of(own_);
    const auto share = [&](Unit unit, Square square) {
        return piece_weight(unit.kind, square,
                            unit.kind == mine ? flag_chance_beside(position, belief, unit.army, square) : 0);
    };
    PieceCounts counts{};
    for (const Square square : Squares{position.face_up()})
        for (const Kind kind : all_kinds)
            counts[position.army_at(square)][kind] +=
                belief[square][kind] * share({position.army_at(square), kind}, square);
    lead_ = material_lead(counts, own_);
    const Values values = marginal_values(counts);

    const float used =
        std::min(static_cast<float>(position.quiet_plies()) / position.rules().quiet_limit, 1.0F);
    if (lead_ > -hopeless_deficit || position.rules().stalling_loses)
        battle_bonus_ = max_battle_bonus * used * used;
    ByArmy<float> battle_bonuses{};
    battle_bonuses[own_] = battle_bonus_;
    worths_ = piece_square_tables(position, belief, values, battle_bonuses).worth;
    for (const Army army : both_armies)
        for (const Square square : Squares{all_squares})
            for (const Kind kind : all_kinds) {
                worths_[army][square][kind] +=
                    kind == flag ? win_value : values[army][kind] * share({army, kind}, square);
            }

    for (const Kind ours : all_kinds) {
        if (!is_mobile(ours) || counts[own_][ours] == 0) continue;
        ByKind<float> gains{};
        for (const Kind theirs : all_kinds) {
            const Battle battle = position.rules().battle(ours, theirs);
            gains[theirs] = (kills_defender(battle) ? values[enemy][theirs] : 0) -
                            (kills_attacker(battle) ? values[own_][ours] : 0);
        }
        gains_.push_back(gains);
    }
}

float DarkEvaluation::enemy_worth(const Belief& belief, Square square) const {
    return dot(belief, worths_[enemy_of(own_)][square]);
}

float DarkEvaluation::information_value(const Belief& belief) const {
    float best = 0;
    for (const ByKind<float>& gains : gains_) best = std::max(best, dot(belief, gains));
    return information_share * best;
}

}  // namespace qiguan::junqi
