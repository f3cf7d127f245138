// How players of dark mode set up and behave, as learnt from self-play.
#pragma once

#include <array>

#include "games/junqi/two/network/material.h"
#include "games/junqi/two/rules/deductions.h"
#include "search/fixed_list.h"

namespace qiguan::junqi {

// A clue hints at what a hidden piece is, but proves nothing: where it began, how far it has come, and how it
// has behaved in front of our pieces.
inline constexpr int clue_count = 100;
using Clues = search::FixedList<int, clue_count>;

Clues clues_about(const Deductions& deductions, int piece);

// The target's look, and whether it or the attacker has only just arrived.
int situation_of(const Exposure& exposure, Move attack, Kind target);

struct Habits {
    // The logarithm of each kind's relative weight.
    ByKind<float> log_weights(const Deductions& deductions, int piece) const;

    std::array<ByKind<float>, clue_count> evidence;
    // The chance that a piece attacks when it can, by the situation and its own role.
    std::array<std::array<float, role_count>, 2 * look_count> attack_chances;
};

}  // namespace qiguan::junqi
