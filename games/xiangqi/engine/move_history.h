// History heuristics for move ordering, and correction history for the evaluation. Threads share these
// tables, because with separate ones they would order and prune moves differently, and duplicate work.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstdlib>

#include "games/xiangqi/rules/position.h"
#include "search/prefetch.h"

namespace qiguan::xiangqi {

// A history heuristic score. Updates shrink near the limit, so old results decay. Two simultaneous updates
// may lose one of them, which is harmless.
class HistoryScore {
public:
    static constexpr int limit = 1 << 14;

    operator int() const { return value_.load(std::memory_order_relaxed); }
    void add(int bonus) {
        const int old = *this;
        value_.store(static_cast<std::int16_t>(old + bonus - old * std::abs(bonus) / limit),
                     std::memory_order_relaxed);
    }

private:
    std::atomic<std::int16_t> value_;
};

template <class Value>
using ByRoleAndTarget =
    PerRole<std::array<Value, square_count>>;  // indexed by the moving role and its destination

// Scores of the moves played one or two plies after a given move.
using ContinuationHistory = ByRoleAndTarget<HistoryScore>;
using Continuations = std::array<ContinuationHistory*, 2>;

// Starts as all zeros.
class MoveHistory {
public:
    // `position` is the one before the move, which may be a null move.
    Continuations continuations_of(const Position& position, Move move) {
        const Role role = move ? position.at(move.from).role : general;
        return {&continuation_history_[0][position.turn()][role][move.to],
                &continuation_history_[1][position.turn()][role][move.to]};
    }

    int quiet_score(const Position& position, const Continuations& tables, Move move) const {
        const Role role = position.at(move.from).role;
        return quiets_[position.turn()][move.from][move.to] + (*tables[0])[role][move.to] +
               (*tables[1])[role][move.to];
    }
    void prefetch_quiet(const Position& position, const Continuations& tables, Move move) const {
        search::prefetch(&quiets_[position.turn()][move.from][move.to]);
        for (const ContinuationHistory* table : tables)
            search::prefetch(&(*table)[position.at(move.from).role][move.to]);
    }
    void update_quiet(Chessman piece, const Continuations& tables, Move move, int bonus) {
        update_butterfly(piece.side, move, bonus);
        for (ContinuationHistory* table : tables) (*table)[piece.role][move.to].add(bonus);
    }
    void update_butterfly(Color side, Move move, int bonus) { quiets_[side][move.from][move.to].add(bonus); }

    HistoryScore& capture_score(const Position& position, Move move) {
        return captures_[position.turn()][position.at(move.from).role][move.to][position.at(move.to).role];
    }

    // Correction history: how far searches have differed from the static evaluation in similar positions.
    int correction(const Position& position, Move last) {
        int sum = 0;
        for (const HistoryScore* entry : correction_entries(position, last)) sum += *entry;
        return sum / correction_scale;
    }
    void prefetch_correction(const Position& position, Move last) {
        for (const HistoryScore* entry : correction_entries(position, last)) search::prefetch(entry);
    }
    void update_correction(const Position& position, Move last, int error, int depth) {
        for (HistoryScore* entry : correction_entries(position, last))
            entry->add(std::clamp(2 * error * depth, -HistoryScore::limit / 4, HistoryScore::limit / 4));
    }

private:
    static constexpr int correction_bits = 13;
    static constexpr int correction_scale = 320;
    static_assert(square_count * square_count <= 1 << correction_bits);

    // Keyed by the points of all the slow pieces, by those of each side's major pieces, and by the last move.
    std::array<HistoryScore*, 4> correction_entries(const Position& position, Move last) {
        const auto slot = [&](int part, Bitboard points) {
            const std::uint64_t mixed = static_cast<std::uint64_t>(points) * 0x9e3779b97f4a7c15 +
                                        static_cast<std::uint64_t>(points >> 45) * 0xbf58476d1ce4e5b9;
            return &corrections_[position.turn()][part][mixed >> (64 - correction_bits)];
        };
        const Bitboard fast = position.major_pieces();
        return {slot(0, position.pieces() & ~fast), slot(1, fast & position.pieces(red)),
                slot(2, fast & position.pieces(black)),
                &corrections_[position.turn()][3][last.from * square_count + last.to]};
    }

    PerColor<std::array<std::array<HistoryScore, square_count>, square_count>> quiets_;
    PerColor<ByRoleAndTarget<PerRole<HistoryScore>>> captures_;
    std::array<PerColor<ByRoleAndTarget<ContinuationHistory>>, 2> continuation_history_;
    PerColor<std::array<std::array<HistoryScore, 1 << correction_bits>, 4>> corrections_;
};

}  // namespace qiguan::xiangqi
