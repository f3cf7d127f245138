// Numbers moves as the move list does: in Xiangqi and Junqi a move and its reply share a number.
#pragma once

#include "core/match/match_state.h"

namespace qiguan::tui {

class MoveNumbers {
public:
    explicit MoveNumbers(const MatchState& match);

    // The number of the last of so many moves, and the fewest moves that reach a number.
    int of(int moves) const;
    int moves_to(int number) const;
    // "move 6", "the start"
    Message name(int moves) const;
    // "move 6 of 40"
    Message name(int moves, int all) const;

private:
    bool in_pairs_;
    int skipped_ = 0;  // 1 if the game began with a reply
};

}  // namespace qiguan::tui
