// Games that a searcher plays against itself, as labelled positions for an evaluation to learn from.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "core/base/result.h"
#include "games/othello/engine/searcher.h"

namespace qiguan::othello {

struct Sample {
    Board board;     // the side to move has a move
    float margin;    // in discs
    Square move;     // the one that was played
    bool is_random;  // rather than the search's choice
};

struct SelfPlay {
    int depth = 4;
    int solved_from = 12;  // empty squares

    // The positions of one game, each with the score of its own search. Those of the ending are exact.
    std::vector<Sample> play(Searcher& searcher, Random& random) const;
    // The final margin of `mover` against `opponent`, with no random moves.
    int margin_against(Searcher& mover, Searcher& opponent, const Board& board) const;
};

// The start, after a few random moves.
Board random_opening(Random& random);

// TD(lambda): blends each margin of a game with those that follow it, as far as the next random move.
void blend_margins(std::span<Sample> game, float lambda);

// A line of the games file: each position's score in hundredths of a disc and its move, as `-31:f5`. A `?`
// follows a random move.
std::string write_game(std::span<const Sample> game);
Result<std::vector<Sample>> read_game(std::string_view line);

}  // namespace qiguan::othello
