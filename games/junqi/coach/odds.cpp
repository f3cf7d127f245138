#include "games/junqi/coach/odds.h"

#include <algorithm>

#include "games/junqi/engine/army_sampler.h"

namespace qiguan::junqi {
namespace {

constexpr int belief_samples = 2000;

}  // namespace

Outlook::Outlook(const State& state)
    : position_(state.position()),
      beliefs_(state.deductions()
                   ? sampled_beliefs(position_, *state.deductions(), belief_samples, position_.key())
                   : known_beliefs(position_)) {}

double Outlook::chance_of(Square square, Kind strongest, Kind weakest) const {
    double chance = 0;
    for (int kind = strongest; kind <= weakest; ++kind) chance += beliefs_[square][kind];
    return chance;
}

Odds Outlook::odds(Move attack) const {
    Odds odds;
    for (const Kind attacker : all_kinds)
        for (const Kind defender : all_kinds) {
            const Battle battle = position_.rules().battle(attacker, defender);
            (battle == Battle::wins    ? odds.wins
             : battle == Battle::loses ? odds.loses
                                       : odds.both) +=
                beliefs_[attack.from][attacker] * beliefs_[attack.to][defender];
        }
    return odds;
}

Outlook Outlook::after(Move move) const {
    Outlook next = *this;
    Battle battle = Battle::none;
    if (has(position_.face_up(), move.to)) {
        const auto [wins, loses, both] = odds(move);
        battle = wins >= std::max(loses, both) ? Battle::wins : loses >= both ? Battle::loses : Battle::both;
    }
    next.position_.play(move, battle);
    if (!kills_attacker(battle)) next.beliefs_[move.to] = beliefs_[move.from];
    return next;
}

std::optional<Danger> Outlook::danger_to(Army army) const {
    std::optional<Danger> worst;
    for (const Square from : Squares{position_.movers(enemy_of(army))})
        for (const Square to : Squares{position_.targets(from) & position_.pieces(army)}) {
            Danger danger{{from, to}};
            // Only an engineer turns a corner.
            const bool is_straight = has(straight_reach(from, position_.occupied()), to);
            for (const Kind attacker : all_kinds)
                for (const Kind defender : all_kinds) {
                    if (is_straight ? !is_mobile(attacker) : attacker != engineer) continue;
                    const Battle battle = position_.rules().battle(attacker, defender);
                    const double chance = beliefs_[from][attacker] * beliefs_[to][defender];
                    if (kills_defender(battle)) danger.chance += chance;
                    danger.cost += chance * ((kills_defender(battle) ? rough_values[defender] : 0) -
                                             (kills_attacker(battle) ? rough_values[attacker] : 0));
                }
            if (danger.cost > (worst ? worst->cost : 0)) worst = danger;
        }
    return worst;
}

}  // namespace qiguan::junqi
