// End-of-game decisions, made from an ownership estimate: which moves gain nothing, when to pass, and how to
// answer during counting.
#pragma once

#include <optional>

#include "games/go/engine/ownership.h"
#include "games/go/rules/action.h"
#include "games/go/rules/position.h"

namespace qiguan::go {

// For the side to move.
class PassPolicy {
public:
    PassPolicy(const Position& position, const Ownership& ownership);

    // A pass, or a move inside an area whose owner is beyond doubt.
    bool is_pointless(Vertex move) const { return move == pass || settled_.contains(move); }
    // The final score, if the board is finished and a pass would end the game.
    std::optional<double> final_lead() const;

private:
    const Position& position_;
    VertexSet dead_;
    VertexSet settled_;
    bool finished_ = false;
};

// Until this is true, the engine never resigns.
bool is_past_opening(const Board& board);

// What `side` does during counting, given the stones that it believes are dead.
Action counting_action(const Position& position, Color side, const VertexSet& dead);

}  // namespace qiguan::go
