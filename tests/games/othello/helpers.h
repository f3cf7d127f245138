// What the Othello tests share.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>

#include "games/othello/othello.h"
#include "games/othello/rules/notation.h"
#include "tests/support/testing.h"

namespace qiguan::othello {

using testing::must;
using testing::refusal;

// Black wins 43-0 after White has passed six times, the first time after move 29.
inline constexpr std::string_view wipe_out =
    "f5d6c6f4e6d7c8b6a6e7c5b4f6c7d8e8f8g6c4b5f7b8a8d3a5b7a7g8h8a4a3h6h7g7h5h4g5g4d2";

inline std::unique_ptr<Game> game_after(std::string_view moves, const std::string& position = "") {
    auto game = must(new_game(kind(), {.position = position}));
    for (const std::string& move : split_turns(moves)) must(referee_play(*game, game->status().turn, move));
    return game;
}

// A board from a random game, on which the side to move has a move.
inline Board random_board(int empties, Random& random) {
    Board board = first_board;
    while (count(board.empty()) > empties) {
        Each move{board.moves()};
        for (int skipped = random.below(count(move.squares)); skipped > 0; --skipped) ++move;
        board = board.after(*move);
        if (!board.moves()) board = board.after_pass().moves() ? board.after_pass() : first_board;
    }
    return board;
}

inline int minimax(const Board& board) {
    if (!board.moves())
        return board.after_pass().moves() ? -minimax(board.after_pass()) : board.final_score();
    int best = -square_count;
    for (const Square square : Each{board.moves()}) best = std::max(best, -minimax(board.after(square)));
    return best;
}

}  // namespace qiguan::othello
