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
    Board board;   // the side to move has a move
    float margin;  // in discs
    Square move;   // the one that was played
};

struct SelfPlay {
    int depth = 4;
    int solved_from = 12;  // empty squares

    // Adds the positions of one game, last first. The ending is labelled exactly, and earlier positions with
    // a blend of their own search and those that follow.
    void play(Searcher& searcher, Random& random, std::vector<Sample>& samples) const;
    // The final margin of `mover` against `opponent`, with no random moves.
    int margin_against(Searcher& mover, Searcher& opponent, const Board& board) const;
};

// The start, after a few random moves.
Board random_opening(Random& random);

// A line of the games file: each position's label in hundredths of a disc and its move, as `-31:f5`.
std::string write_game(std::span<const Sample> last_first);
Result<void> add_samples(std::vector<Sample>& samples, std::string_view line);

}  // namespace qiguan::othello
