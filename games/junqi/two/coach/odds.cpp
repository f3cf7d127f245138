#include "games/junqi/two/coach/odds.h"

#include <algorithm>

#include "games/junqi/two/engine/sampled_armies.h"
#include "games/junqi/two/network/network.h"

namespace qiguan::junqi {

Outlook::Outlook(const State& state) : position_(state.position()) {
    for (const Square square : Squares{position_.face_up()})
        if (position_.kind_at(square) != unknown) beliefs_[square][position_.kind_at(square)] = 1;
    const auto& deductions = state.deductions();
    if (!deductions) return;
    const SampledArmies armies(*deductions, built_in_network(Mode::dark).habits, SampleSet::capacity,
                               position_.key());
    const PieceBeliefs beliefs = armies.beliefs(armies.all());
    for (const Square square : Squares{position_.pieces(deductions->enemy())})
        beliefs_[square] = beliefs[deductions->index_at(square)];
}

double Outlook::chance_of(Square square, Kind strongest, Kind weakest) const {
    double chance = 0;
    for (int kind = strongest; kind <= weakest; ++kind) chance += beliefs_[square][kind];
    return chance;
}

Odds Outlook::odds(Move attack) const {
    return odds_of(position_.rules(), beliefs_[attack.from], beliefs_[attack.to]);
}

Outlook Outlook::after(Move move) const {
    Outlook next = *this;
    const Battle battle = has(position_.face_up(), move.to) ? odds(move).likeliest() : Battle::none;
    next.position_.play(move, battle);
    if (!kills_attacker(battle)) next.beliefs_[move.to] = beliefs_[move.from];
    return next;
}

std::optional<Danger> Outlook::danger_to(Army army) const {
    std::optional<Danger> worst;
    for (const Square from : Squares{position_.movers(enemy_of(army))})
        for (const Square to : Squares{position_.targets(from) & position_.pieces(army)}) {
            const bool turns = !has(straight_reach(from, position_.occupied()), to);
            const Harm harm = harm_of(position_.rules(), beliefs_[from], beliefs_[to], turns);
            if (harm.cost > cost_of(worst)) worst = {{from, to}, harm.chance, harm.cost};
        }
    return worst;
}

}  // namespace qiguan::junqi
