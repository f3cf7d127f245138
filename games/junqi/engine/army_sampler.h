// What the enemy's hidden pieces probably are, as samples of whole armies.
//
// The dossier says what is possible. Among those armies, one is likelier the more sensible its layout
// is, and the better it explains which pieces have dared to attack.
#pragma once

#include "core/base/random.h"
#include "games/junqi/engine/piece_square_tables.h"
#include "games/junqi/rules/deductions.h"

namespace qiguan::junqi {

// The chance that a player attacks an unknown piece with one of this kind.
float boldness_of(Kind kind);

// A Markov chain over the armies that explain the dossier, which must have an explanation.
class ArmySampler {
public:
    ArmySampler(const Dossier& dossier, std::uint64_t seed);
    const Identities& next();

private:
    void step();

    std::array<Odds, army_size> weights_{};
    search::FixedList<int, army_size> doubtful_;  // the suspects that can be more than one kind
    Identities army_;
    Random random_;
};

// The share of the samples in which each piece is of each kind. Known pieces are included.
BoardOdds sampled_odds(const Position& view, const Dossier& dossier, int samples, std::uint64_t seed);

}  // namespace qiguan::junqi
