// The chances of battles, as the side to move can know them.
#pragma once

#include <optional>

#include "games/junqi/engine/piece_square_tables.h"
#include "games/junqi/rules/state.h"

namespace qiguan::junqi {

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
