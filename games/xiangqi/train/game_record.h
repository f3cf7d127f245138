// A self-play game with its search scores, and its line in the games file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi::train {

struct ScoredMove {
    Move move;
    int score;       // the search's score, for the side to move
    bool is_random;  // the move was random, so the rest of the game says nothing about that score
};

struct GameRecord {
    Position start;
    std::vector<ScoredMove> moves;
    double red_points = 0.5;
};

// Three fields, separated by tabs: a FEN; moves with their scores, as `h2e2:31`, or `a0a1?31` for a random
// move; and Red's half points.
std::string write_game(const GameRecord& game);
Result<GameRecord> read_game(std::string_view line);

}  // namespace qiguan::xiangqi::train
