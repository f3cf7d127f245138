// Finds mates in which every move gives check. It takes microseconds, so it can sift whole games.
#pragma once

#include "games/xiangqi/rules/movegen.h"

namespace qiguan::xiangqi {

class CheckingMates {
public:
    // The fewest moves in which the side to move mates. 0 if it takes more than `most`, or too long to tell.
    int shortest(Position position, int most) {
        nodes_ = 0;
        for (int moves = 1; moves <= most && nodes_ < most_nodes; ++moves)
            if (mates(position, moves)) return moves;
        return 0;
    }

    // How many first moves mate in so many.
    int first_moves(Position position, int moves) {
        int found = 0;
        for (const Move move : legal_moves(position)) {
            nodes_ = 0;
            found += mates_with(position, move, moves) ? 1 : 0;
        }
        return found;
    }

private:
    static constexpr int most_nodes = 1500;

    bool mates(Position& position, int moves) {
        if (++nodes_ > most_nodes) return false;
        for (const Move move : legal_moves(position))
            if (mates_with(position, move, moves)) return true;
        return false;
    }

    bool mates_with(Position& position, Move check, int moves) {
        const PlayedMove played = position.play(check);
        const bool wins = position.in_check() && is_mated(position, moves - 1);
        position.undo(played);
        return wins;
    }

    bool is_mated(Position& position, int moves) {
        for (const Move reply : legal_moves(position)) {
            if (moves == 0) return false;
            const PlayedMove played = position.play(reply);
            const bool loses = mates(position, moves);
            position.undo(played);
            if (!loses) return false;
        }
        return true;
    }

    int nodes_ = 0;
};

}  // namespace qiguan::xiangqi
