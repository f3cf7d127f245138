// The points that each side attacks. The network's inputs and the policy's both start from it.
#pragma once

#include <array>
#include <cstddef>

#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

// One side's attacks. Pins are ignored.
struct Cover {
    Cover() = default;
    Cover(const Position& position, Color side);

    // The points on which this side's piece would have a guard after moving there. Every piece but the cannon
    // attacks the points that it can move to, and is no guard for itself.
    Bitboard guarded_for(Role role) const { return role == cannon ? once : twice; }

    Bitboard once;
    Bitboard twice;
    PerRole<Bitboard> by_lesser;  // than an enemy piece of that role
    std::array<Bitboard, 6>
        of_majors;  // horses, cannons and then chariots, each in the order of their points
};

using Covers = PerColor<Cover>;

inline Cover::Cover(const Position& position, Color side) : once(0), twice(0) {
    const auto add = [&](Bitboard attacks) {
        twice |= once & attacks;
        once |= attacks;
        return attacks;
    };
    std::size_t majors = 0;
    const auto add_each = [&]<Role Kind>() {
        for_each_square(position.pieces(side, Kind), [&](Square square) {
            const Bitboard attacks = add(position.occupancy().attacks({Kind, side}, square));
            if constexpr (Kind >= horse) of_majors[majors++] = attacks;
        });
    };

    constexpr Bitboard red_half = (Bitboard{1} << square_count / 2) - 1;
    const Bitboard soldiers = position.pieces(side, soldier);
    const Bitboard crossed = soldiers & (side == red ? ~red_half : red_half);
    add(side == red ? (soldiers << file_count) & whole_board : soldiers >> file_count);
    add((crossed & ~file_points(0)) >> 1);
    add((crossed & ~file_points(file_count - 1)) << 1);
    by_lesser[general] = by_lesser[soldier] = 0;
    by_lesser[advisor] = by_lesser[elephant] = once;
    add_each.operator()<advisor>();
    add_each.operator()<elephant>();
    by_lesser[horse] = by_lesser[cannon] = once;
    add_each.operator()<horse>();
    add_each.operator()<cannon>();
    by_lesser[chariot] = once;
    add_each.operator()<chariot>();
    add(attack_tables.general_steps[position.general_of(side)]);
}

}  // namespace qiguan::xiangqi
