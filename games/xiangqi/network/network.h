// The neural evaluation. A move changes few inputs, so the units are updated rather than summed again.
#pragma once

#include <algorithm>

#include "games/xiangqi/engine/score.h"
#include "games/xiangqi/network/kernels.h"

namespace qiguan::xiangqi {

// The weights, laid out so that one pass over a row serves all four views. Threads share it.
struct Network {
    explicit Network(const Weights& weights, search::Simd simd = search::best_simd());

    Kernels kernels;
    std::array<Row, placement_count + 1> placements{};  // and last a row of zeros, for no piece
    std::array<Group, activity_count> activities{};
    Row biases{};
    std::array<PerColor<Row>, stage_count> outputs{};  // by the side to move
    std::array<int, stage_count> tempo{};
};

// Follows one thread's walk through the tree. Most positions are never judged, so it only notes each move,
// and catches up when it is asked for a score.
class Evaluator {
public:
    Evaluator(const Network& network, const Position& position);

    // `position` is the one before the move.
    void play(const Position& position, Move move) {
        const Chessman piece = position.at(move.from);
        const Chessman taken = position.at(move.to);
        changes_[++height_] = {placement_of(piece, move.to), placement_of(piece, move.from),
                               taken ? placement_of(taken, move.to) : placement_count};
    }
    void undo() { known_ = std::min(known_, --height_); }

    // For the side to move.
    int evaluate(const Position& position);

private:
    struct Change {
        int added;
        int left;
        int taken;
    };

    const Network& network_;
    std::array<Row, deepest_ply + 1> units_;
    std::array<Change, deepest_ply + 1> changes_;
    int height_ = 0;
    int known_ = 0;  // the units are right up to this height
};

}  // namespace qiguan::xiangqi
