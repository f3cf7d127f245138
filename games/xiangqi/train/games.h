// The games that the network learns from, and their file.
#pragma once

#include <string>
#include <vector>

#include "core/base/result.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi::train {

struct Turn {
    Move move;
    int score;    // what the search made of the position, for the side to move
    bool strays;  // the move is a random one, so what follows says nothing about that score
};

struct Playout {
    Position start;
    std::vector<Turn> turns;
    double red_points = 0.5;
};

// A game is one line of three fields: a FEN, turns such as `h2e2:31` or, astray, `a0a1?31`, and Red's half
// points. A file that was cut off while it was written loses only its last game.
std::string write_playout(const Playout& playout);
Result<Playout> read_playout(std::string_view line);

}  // namespace qiguan::xiangqi::train
