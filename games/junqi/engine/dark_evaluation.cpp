#include "games/junqi/engine/dark_evaluation.h"

#include <algorithm>
#include <numeric>

namespace qiguan::junqi {
namespace {

constexpr float leverage_share = 0.2F;
// What a battle is worth when the quiet limit is at hand, and the deficit at which a draw will do.
constexpr float greatest_urge = 30;
constexpr float hopeless_deficit = 150;

float dot(const ByKind<float>& one, const ByKind<float>& two) {
    return std::inner_product(one.begin(), one.end(), two.begin(), 0.0F);
}

float flag_chance_beside(const Position& position, const BoardOdds& odds, Army army, Square square) {
    float chance = 0;
    for (const Square neighbour : Squares{links[square].neighbours & position.pieces(army)})
        chance += odds[neighbour][flag];
    return chance;
}

}  // namespace

DarkEvaluation::DarkEvaluation(const State& state, const BoardOdds& odds) : own_(state.position().turn()) {
    const Position& position = state.position();
    const Army enemy = enemy_of(own_);
    const auto share = [&](Unit unit, Square square) {
        return share_of(unit.kind, square,
                        unit.kind == mine ? flag_chance_beside(position, odds, unit.army, square) : 0);
    };
    Forces forces{};
    for (const Square square : Squares{position.face_up()})
        for (const Kind kind : all_kinds)
            forces[position.army_at(square)][kind] +=
                odds[square][kind] * share({position.army_at(square), kind}, square);
    lead_ = material_lead(forces, own_);
    const Values values = marginal_values(forces);

    const float used =
        std::min(static_cast<float>(position.quiet_plies()) / position.rules().quiet_limit, 1.0F);
    if (lead_ > -hopeless_deficit || position.rules().stalling_loses) urge_ = greatest_urge * used * used;
    ByArmy<float> urges{};
    urges[own_] = urge_;
    worths_ = prospects_of(position, odds, values, urges).worth;
    for (const Army army : both_armies)
        for (const Square square : Squares{all_squares})
            for (const Kind kind : all_kinds) {
                worths_[army][square][kind] +=
                    kind == flag ? game_worth : values[army][kind] * share({army, kind}, square);
            }

    for (const Kind ours : all_kinds) {
        if (!is_mobile(ours) || forces[own_][ours] == 0) continue;
        ByKind<float> gains{};
        for (const Kind theirs : all_kinds) {
            const Battle battle = position.rules().battle(ours, theirs);
            gains[theirs] = (kills_defender(battle) ? values[enemy][theirs] : 0) -
                            (kills_attacker(battle) ? values[own_][ours] : 0);
        }
        gains_.push_back(gains);
    }
}

float DarkEvaluation::enemy_worth(const Odds& odds, Square square) const {
    return dot(odds, worths_[enemy_of(own_)][square]);
}

float DarkEvaluation::leverage(const Odds& odds) const {
    float best = 0;
    for (const ByKind<float>& gains : gains_) best = std::max(best, dot(odds, gains));
    return leverage_share * best;
}

}  // namespace qiguan::junqi
