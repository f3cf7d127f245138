// The positional evaluation: what a piece of each kind can hope for from each point.
//
// It is worked out once a move, by spreading the worth of every target back along the roads and railways.
// So it sees a flag or a victim much further off than the search does, and costs the search one look-up.
#pragma once

#include "games/junqi/engine/material.h"

namespace qiguan::junqi {

// The chance that a piece is of each kind.
using Odds = ByKind<float>;
using BoardOdds = std::array<Odds, square_count>;

// All zero for a piece of unknown kind.
BoardOdds known_odds(const Position& position);

// By army, point and kind.
using Chart = ByArmy<std::array<ByKind<float>, square_count>>;

struct Prospects {
    Chart worth{};  // in points
    // These two fall from 1 with every move that it takes, and with what stands in the way.
    Chart raid{};   // how near a piece is to taking the enemy's flag
    Chart guard{};  // how near it is to the points beside its own
};

// `urge` is what each army would pay for any battle, to keep the quiet limit away.
Prospects prospects_of(const Position& position, const BoardOdds& odds, const Values& values,
                       ByArmy<float> urge = {});

}  // namespace qiguan::junqi
