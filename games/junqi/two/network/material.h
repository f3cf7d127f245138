// What the armies' make-up means for each piece. A soldier's name matters less than how many enemies can
// still beat it, so the network knows a piece by that: its role.
#pragma once

#include <cstdint>

#include "games/junqi/common/engine/material.h"
#include "games/junqi/two/rules/position.h"

namespace qiguan::junqi {

// Eight roles for the soldiers above the engineer, from the unbeatable down. The other four kinds are their
// own roles.
inline constexpr int role_count = kind_count;

struct Material {
    explicit Material(const PieceCounts& counts);

    int role(Unit unit) const { return roles[unit.army][unit.kind]; }
    float lead(Army army) const { return army == red ? red_lead : -red_lead; }

    ByArmy<ByKind<std::uint8_t>> roles{};
    float red_lead;  // in points
};

// The pieces whose kind is known, face down or up, less those that are stuck in a headquarters.
PieceCounts piece_counts(const Position& position);

}  // namespace qiguan::junqi
