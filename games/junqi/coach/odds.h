// The chances of battles, as the side to move can know them.
#pragma once

#include <cmath>
#include <optional>

#include "games/junqi/engine/piece_square_tables.h"
#include "games/junqi/rules/state.h"

namespace qiguan::junqi {

// In the engine's points, and in the order of Kind. They only rank one loss against another.
inline constexpr ByKind<double> rough_values{60, 45, 30, 20, 13, 9, 6, 5, 8, 12, 28, 500};
inline constexpr double likely = 0.5;
inline constexpr double all_but_sure = 0.995;
// One danger is greater than another if by this much, in the engine's points.
inline constexpr double telling_cost = 4;

// For the attacker. They add up to 1.
struct Odds {
    double wins = 0;
    double loses = 0;
    double both = 0;
};

// An attack that the enemy could make next.
struct Danger {
    Move attack;
    double chance = 0;  // that the piece which it hits leaves the board
    double cost = 0;    // what the attack is expected to gain, in the engine's points
};

inline double cost_of(const std::optional<Danger>& danger) {
    return danger ? danger->cost : 0;
}

inline long percent(double chance) {
    return std::lround(100 * chance);
}

// A position, and what each piece on it is likely to be.
class Outlook {
public:
    explicit Outlook(const State& state);

    const Position& position() const { return position_; }
    // That the piece on a point is from `strongest` to `weakest`, in the order of Kind.
    double chance_of(Square square, Kind strongest, Kind weakest) const;
    Odds odds(Move attack) const;
    // After a move of the side to move that is no flip, with the likeliest result of any battle.
    Outlook after(Move move) const;
    // The worst that the other army's next move could do to this one, if any attack would pay.
    std::optional<Danger> danger_to(Army army) const;

private:
    Position position_;
    Beliefs beliefs_;
};

}  // namespace qiguan::junqi
