// The NNUE evaluation. A move changes few inputs, so the accumulators are updated incrementally. All of it is
// integer arithmetic, so every instruction set gives the same score.
#pragma once

#include <array>
#include <cstdint>

#include "games/xiangqi/engine/score.h"
#include "games/xiangqi/network/weights.h"
#include "games/xiangqi/rules/movegen.h"
#include "search/cpu.h"

namespace qiguan::xiangqi {

// Threads share it. The weights must outlive it.
struct Network {
    const Weights& weights;
    search::Simd simd = search::best_simd();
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
        const PerColor<View>& views = plies_[ply_].views;
        Ply& next = plies_[++ply_];
        next.added = tables_.placement_of(piece, move.to);
        next.removed = tables_.placement_of(piece, move.from);
        next.captured = captured ? tables_.placement_of(captured, move.to) : no_placement;
        next.views = views;
        if (piece.role == general) next.views[piece.side] = View(piece.side, move.to);
        next.is_current = {};
    }
    void undo() { --ply_; }

    // For the side to move.
    int evaluate(const Position& position);
    // For each quiet move, the log of the odds that it is the best, in parts of `logit_one`.
    using Logits = std::array<int, most_moves>;
    Logits rate(const Position& position, const MoveList& quiet_moves);

private:
    static constexpr int no_placement = -1;

    // A position on the search's path, and the move that led to it.
    struct Ply {
        PerColor<View> views;
        PerColor<bool> is_current;  // whether that side's accumulator has been computed
        int added;
        int removed;
        int captured;
    };
    struct alignas(64) Accumulator {
        Weights::Units units;
    };

    // The input of the head and of the policy. It is kept, since a node often needs both.
    struct alignas(64) Products {
        std::array<std::int16_t, unit_count / 2> pairs;
        Covers covers;
        std::uint64_t key = 0;  // of their position
    };

    Weights::Units& units_at(int ply, Color side) { return accumulators_[ply][side == red ? 0 : 1].units; }

    template <class Cpu>
    const Products& products_of(const Position& position);
    template <class Cpu>
    void catch_up(const Position& position, Color side);
    template <class Cpu>
    void refresh(const Position& position, Color side);

    Network network_;
    const FeatureTables& tables_ = feature_tables();
    std::array<std::array<Accumulator, 2>, deepest_ply + 1> accumulators_;
    std::array<Products, deepest_ply + 1> products_;
    std::array<Ply, deepest_ply + 1> plies_;
    int ply_ = 0;
};

}  // namespace qiguan::xiangqi
