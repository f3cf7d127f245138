// What a hidden piece can be, and what follows for it from how many of each kind an army has.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "games/junqi/common/rules/army.h"

namespace qiguan::junqi {

// A set of kinds, with a bit for each.
using KindSet = std::uint16_t;

constexpr KindSet only(Kind kind) {
    return static_cast<KindSet>(1U << kind);
}
constexpr bool holds(KindSet kinds, Kind kind) {
    return (kinds & only(kind)) != 0;
}

inline constexpr KindSet any_kind = only(unknown) - 1;
inline constexpr KindSet mobile_kinds = any_kind & ~only(mine) & ~only(flag);

// For each piece of an army, dead or alive.
using KindSets = std::array<KindSet, army_size>;
// A kind for each of them, such that together they make a full army.
using KindAssignment = std::array<Kind, army_size>;

// One army in which every piece is of a kind in its set, if there is any.
std::optional<KindAssignment> army_within(const KindSets& pieces);
// The kinds that one piece has in some such army.
KindSet possible_kinds(KindSets pieces, int index);

}  // namespace qiguan::junqi
