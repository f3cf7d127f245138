// What the policy is told about a quiet move, besides its points: how safe the piece is before and after it,
// and what it then threatens. They are judged on the board as it stands, so they miss discovered attacks.
#pragma once

#include <array>
#include <cstdint>

#include "games/xiangqi/network/cover.h"

namespace qiguan::xiangqi {

class MoveTraits {
public:
    enum Safety : std::uint8_t { safe, defended, hanging, attacked_by_lesser };
    enum Threat : std::uint8_t { no_threat, pressure, wins_material, check };

    static constexpr int grades = 4;  // of each
    static constexpr int kinds = static_cast<int>(all_roles.size()) * grades * grades * grades;

    static constexpr int kind(Role role, int before, int after, int threat) {
        return ((role * grades + before) * grades + after) * grades + threat;
    }

    MoveTraits(const Position& position, const Covers& covers);

    // A number below `kinds`.
    int kind_of(Role role, Move move) const {
        const Traits& traits = by_role_[role];
        return kind(role, traits.before.at(move.from), traits.after.at(move.to), traits.threat.at(move.to));
    }

private:
    // A grade for every point, as its two bits.
    struct Grades {
        Grades() = default;
        // A point has the highest grade whose set holds it.
        Grades(Bitboard first, Bitboard second, Bitboard third)
            : low((first & ~second) | third), high(second | third) {}

        int at(Square square) const {
            return (contains(low, square) ? 1 : 0) + (contains(high, square) ? 2 : 0);
        }

        Bitboard low;
        Bitboard high;
    };
    struct Traits {
        Grades before;
        Grades after;
        Grades threat;
    };

    PerRole<Traits> by_role_;
};

}  // namespace qiguan::xiangqi
