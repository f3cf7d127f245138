#include "games/xiangqi/coach/mates.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "games/xiangqi/rules/movegen.h"

namespace qiguan::xiangqi {
namespace {

// The points strictly between two of one file or rank.
Bitboard between(Square one, Square another) {
    Occupancy ends;
    ends.add(one);
    ends.add(another);
    return ends.chariot_attacks(one) & ends.chariot_attacks(another) &
           (file_of(one) == file_of(another) ? file_points(file_of(one)) : rank_points(rank_of(one)));
}

// A final position, and the questions that tell one mate from another.
struct Mate {
    const Position& position;
    Color loser = position.turn();
    Color winner = other(loser);
    Square king = position.general_of(loser);
    Bitboard checkers = position.checkers(loser);
    Bitboard flights = destinations(position, king);  // where the general would go if it could

    Bitboard checks_by(Role role) const { return checkers & position.pieces(role); }
    Bitboard attacks_from(Square square) const {
        return position.occupancy().attacks(position.at(square), square);
    }

    // The piece that a checking cannon jumps.
    Bitboard screen() const {
        return checks_by(cannon) == 0 ? 0 : between(lowest(checks_by(cannon)), king) & position.pieces();
    }

    // A horse on that rank of the loser's, and so far from the centre file, gives check or takes a flight.
    bool has_horse_at(int rank, int off_centre) const {
        for (const Square square : Squares(position.pieces(winner, horse)))
            if (rank_for(loser, square) == rank && std::abs(file_of(square) - centre_file) == off_centre &&
                (attacks_from(square) & (flights | bit(king))) != 0)
                return true;
        return false;
    }

    bool is_stalemate() const { return checkers == 0; }
    bool is_double_cannon() const { return (screen() & position.pieces(winner, cannon)) != 0; }

    // Two points from the general, the horse takes both flights off the cannon's line.
    bool is_horse_cannon() const {
        return (screen() & position.pieces(winner, horse)) != 0 &&
               count(between(lowest(screen()), king)) == 1;
    }

    bool is_smothered() const {
        return (screen() & position.pieces(loser, advisor)) != 0 && count(flights) <= 1;
    }

    // A cannon pins both guards of the centre file, so neither can take what checks beside the general.
    bool is_iron_bolt() const {
        if (file_of(king) != centre_file ||
            ((checks_by(chariot) | checks_by(soldier)) & rank_points(rank_of(king))) == 0)
            return false;
        for (const Square square : Squares(position.pieces(winner, cannon) & file_points(centre_file)))
            if (const Bitboard pinned = between(square, king) & position.pieces();
                count(pinned) == 2 && (pinned & position.pieces(winner)) == 0)
                return true;
        return false;
    }

    bool is_elbow_horse() const { return has_horse_at(1, 2); }
    bool is_palcorner_horse() const { return has_horse_at(2, 1); }
    bool is_angler_horse() const { return checks_by(chariot) != 0 && has_horse_at(2, 2); }
    bool is_high_angler_horse() const { return checks_by(chariot) != 0 && has_horse_at(3, 2); }

    bool is_double_chariot() const {
        const Bitboard second = position.pieces(winner, chariot) & ~checkers;
        return checks_by(chariot) != 0 && second != 0 && (attacks_from(lowest(second)) & flights) != 0;
    }

    // Only the other general closes one of the flights.
    bool is_facing_generals() const {
        for (const Square flight : Squares(flights))
            if (position.checkers_after({king, flight}) == position.pieces(winner, general)) return true;
        return false;
    }
};

struct MatePattern {
    bool (Mate::*holds)() const;
    NamedMate name;
};

// The more particular come first.
constexpr std::array<MatePattern, 11> mate_patterns{{
    {&Mate::is_stalemate, {"stalemate", translatable("mate|stalemate")}},
    {&Mate::is_double_cannon, {"double-cannon-mate", translatable("mate|the double cannon mate")}},
    {&Mate::is_horse_cannon, {"horse-cannon-mate", translatable("mate|the cannon-behind-horse mate")}},
    {&Mate::is_smothered, {"smothered-mate", translatable("mate|the smothered mate")}},
    {&Mate::is_iron_bolt, {"iron-bolt-mate", translatable("mate|the iron bolt mate")}},
    {&Mate::is_elbow_horse, {"elbow-horse-mate", translatable("mate|the elbow horse mate")}},
    {&Mate::is_palcorner_horse, {"palcorner-horse-mate", translatable("mate|the palace corner horse mate")}},
    {&Mate::is_angler_horse, {"angler-horse-mate", translatable("mate|the angler horse mate")}},
    {&Mate::is_high_angler_horse, {"side-tiger-mate", translatable("mate|the side tiger mate")}},
    {&Mate::is_double_chariot, {"double-chariot-mate", translatable("mate|the double chariot mate")}},
    {&Mate::is_facing_generals, {"facing-generals-mate", translatable("mate|the facing generals mate")}},
}};

}  // namespace

std::vector<NamedMate> named_mates() {
    std::vector<NamedMate> names(mate_patterns.size());
    std::ranges::transform(mate_patterns, names.begin(), &MatePattern::name);
    return names;
}

const NamedMate* name_of_mate(const Position& position) {
    const Mate mate{position};
    const auto* found =
        std::ranges::find_if(mate_patterns, [&](const MatePattern& one) { return (mate.*one.holds)(); });
    return found == mate_patterns.end() ? nullptr : &found->name;
}

}  // namespace qiguan::xiangqi
