// An engine's manners at the end of a game: which moves gain nothing, when to pass, and what to say about
// dead stones. It needs only an estimate of who owns each point.
#pragma once

#include "games/go/engine/ownership.h"
#include "games/go/rules/action.h"
#include "games/go/rules/position.h"

namespace qiguan::go {

// For the side to move.
class Outlook {
public:
    Outlook(const Position& position, const Ownership& ownership);

    // A pass, or a move inside an area whose owner is beyond doubt.
    bool is_idle(Vertex move) const { return move == pass || settled_.contains(move); }
    // What the count would be, if the board is finished and a pass would end the game.
    std::optional<double> final_lead() const;

private:
    const Position& position_;
    VertexSet dead_;
    VertexSet settled_;
    bool finished_ = false;
};

// Before this the board is too open for a side to give up on it.
bool is_past_opening(const Board& board);

// The seat's part in counting, if it holds these stones for dead.
Deed counting_deed(const Position& position, Color side, const VertexSet& dead);

}  // namespace qiguan::go
