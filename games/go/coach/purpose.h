// What a move does on the board, in a player's words.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "core/game/coach.h"
#include "games/go/rules/board.h"

namespace qiguan::go {

// "a stone", "3 stones"
Message stone_count(int stones);
Board board_after(Board board, Vertex move);
// The opponent's stones that a move takes.
VertexSet taken_by(const Board& board, Vertex move);
// A chain of `colour` beside `point` that the side to move catches in a ladder from there, and the chase.
std::optional<std::pair<VertexSet, std::vector<Vertex>>> ladder_beside(const Board& board, Vertex point,
                                                                       Stone colour);

// Of a move on an empty point by the side to move. The idea is a verb without a place: "cut", "take the
// corner". Nothing if the stones around the point do not tell.
std::optional<Aim> purpose_of(const Board& board, Vertex move);
// The same, but only if it captures, saves, cuts, connects or gives atari.
std::optional<Aim> purpose_in_fight(const Board& board, Vertex move);
// No stone is within two king's moves.
bool is_in_the_open(const Board& board, Vertex point);
// Three stones of the side to move in an L, with the fourth point of the square empty.
bool makes_empty_triangle(const Board& board, Vertex move);

}  // namespace qiguan::go
