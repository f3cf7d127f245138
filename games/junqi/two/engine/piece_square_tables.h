// Piece-square tables, computed afresh for each root position.
//
// The value of every target is propagated back along the roads and railways. So the tables see a flag or a
// victim far beyond the search's horizon, for the cost of one look-up.
#pragma once

#include <array>

#include "games/junqi/common/engine/prior.h"
#include "games/junqi/two/engine/piece_counts.h"

namespace qiguan::junqi {

using Beliefs = std::array<Belief, square_count>;

// All zero for a piece of unknown kind.
Beliefs known_beliefs(const Position& position);

// By army, point and kind.
using PieceSquareTable = ByArmy<std::array<ByKind<float>, square_count>>;

struct PieceSquareTables {
    PieceSquareTable worth{};  // in points
    // These two are closeness, from 1 down: they decay with each move needed, and with each obstacle.
    PieceSquareTable flag_attack{};  // to taking the enemy's flag
    PieceSquareTable guard{};        // to the points beside its own flag
};

// `battle_bonus` is what any battle is worth to each army, for resetting the count towards the quiet limit.
PieceSquareTables piece_square_tables(const Position& position, const Beliefs& belief, const Values& values,
                                      ByArmy<float> battle_bonus = {});

}  // namespace qiguan::junqi
