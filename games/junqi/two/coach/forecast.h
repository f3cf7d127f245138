// Plays out a line for as long as every battle's result is known: in open and flip mode, up to a flip.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "games/junqi/two/rules/position.h"

namespace qiguan::junqi {

struct Casualty {
    Unit unit;
    Square square;    // where it stood at the start
    std::size_t ply;  // at which it falls, from 0
};

class Forecast {
public:
    Forecast(Position position, const std::vector<std::string>& actions);

    std::size_t plies() const { return plies_; }
    // In rough values, what that army loses less what it takes, within a few moves.
    double net_loss(Army army) const;
    // The best piece that it loses within those moves, if it takes none of the same kind.
    std::optional<Casualty> worst_loss(Army army) const;
    // Whether the piece that starts on this square falls within those moves.
    bool loses(Square square) const;
    bool takes_flag() const { return takes_flag_; }
    // Whether the side to move at its end cannot, and so has lost.
    bool leaves_no_move() const { return leaves_no_move_; }

private:
    std::vector<Casualty> casualties_;
    std::size_t plies_ = 0;
    bool takes_flag_ = false;
    bool leaves_no_move_ = false;
};

}  // namespace qiguan::junqi
