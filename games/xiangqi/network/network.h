// The NNUE evaluation. A move changes few inputs, so the accumulator is updated incrementally. All of it is
// integer arithmetic, so every instruction set gives the same score.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "games/xiangqi/engine/score.h"
#include "games/xiangqi/network/weights.h"
#include "search/cpu.h"

namespace qiguan::xiangqi {

// A group of hidden units in all four views, which fills eight AVX2 registers.
struct alignas(64) Group {
    std::array<std::int16_t, view_count * group_size> lanes;
};
using Row = std::array<Group, group_count>;

// The weights, laid out so that one pass over a row serves all four views. Threads share it.
struct Network {
    explicit Network(const Weights& weights, search::Simd level = search::best_simd());

    search::Simd simd;
    std::array<Row, placement_count + 1> placements{};  // the last row is zeros, for no piece
    std::array<Group, activity_count> activities{};
    Row biases{};
    std::array<PerColor<Row>, bucket_count> outputs{};  // by the side to move
    std::array<int, bucket_count> tempo{};
};

// One thread's stack of accumulators. Many positions are never evaluated, so updates are lazy: `play` only
// records what changed, and `evaluate` catches up.
class Evaluator {
public:
    Evaluator(const Network& network, const Position& position);

    // `position` is the one before the move.
    void play(const Position& position, Move move) {
        const Chessman piece = position.at(move.from);
        const Chessman captured = position.at(move.to);
        changes_[++ply_] = {placement_of(piece, move.to), placement_of(piece, move.from),
                            captured ? placement_of(captured, move.to) : placement_count};
    }
    void undo() { valid_ply_ = std::min(valid_ply_, --ply_); }

    // For the side to move.
    int evaluate(const Position& position);

private:
    struct Change {
        int added;
        int removed = placement_count;
        int captured = placement_count;
    };

    template <class Cpu>
    void update(Row& to, const Row& from, const Change& change) const;

    const Network& network_;
    std::array<Row, deepest_ply + 1> accumulators_;
    std::array<Change, deepest_ply + 1> changes_;
    int ply_ = 0;
    int valid_ply_ = 0;  // the accumulators are up to date as far as this
};

}  // namespace qiguan::xiangqi
