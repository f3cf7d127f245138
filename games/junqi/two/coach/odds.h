// The chances of battles, as the side to move can know them.
#pragma once

#include <array>
#include <optional>

#include "games/junqi/common/coach/reasons.h"
#include "games/junqi/common/rules/names.h"
#include "games/junqi/two/rules/state.h"

namespace qiguan::junqi {

// An attack that the enemy could make next.
struct Danger {
    Move attack;
    double chance = 0;  // that the piece which it hits leaves the board
    double cost = 0;    // what the attack is expected to gain, in the engine's points
};

inline double cost_of(const std::optional<Danger>& danger) {
    return danger ? danger->cost : 0;
}

// A position, and what each piece on it is likely to be.
class Outlook {
public:
    explicit Outlook(const State& state);

    const Position& position() const { return position_; }
    // That the piece on a point is from `strongest` to `weakest`, in the order of Kind.
    double chance_of(Square square, Kind strongest, Kind weakest) const;
    Combatant on(Square square) const {
        return {position_.kind_at(square), beliefs_[square], text_of(square)};
    }
    Odds odds(Move attack) const;
    // After a move of the side to move that is no flip, with the likeliest result of any battle.
    Outlook after(Move move) const;
    // The worst that the other army's next move could do to this one, if any attack would pay.
    std::optional<Danger> danger_to(Army army) const;

private:
    Position position_;
    std::array<Belief, square_count> beliefs_{};
};

}  // namespace qiguan::junqi
