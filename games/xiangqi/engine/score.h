// The ranges of search scores, and the transposition table that stores them.
#pragma once

#include <cstdint>
#include <cstdlib>

#include "games/xiangqi/rules/board.h"
#include "search/transposition_table.h"

namespace qiguan::xiangqi {

inline constexpr int deepest_ply = 96;

// A mate scores this, less the plies to it. A win by repetition scores less than any mate.
inline constexpr int mate_score = 30'000;
inline constexpr int slowest_mate = mate_score - 2 * deepest_ply;
inline constexpr int repetition_win = 20'000;
inline constexpr int decisive_score = repetition_win - deepest_ply;
inline constexpr int infinite_score = mate_score + 1;

// These three hold for a win and for a loss.
inline bool is_mate(int score) {
    return std::abs(score) >= slowest_mate;
}
inline bool is_decisive(int score) {
    return std::abs(score) >= decisive_score;
}
inline bool decided_by_repetition(int score) {
    return is_decisive(score) && !is_mate(score);
}

struct TtEntry {
    Move move;
    std::int16_t score;
    std::int16_t evaluation;
    std::int8_t depth;
    search::Bound bound : 2;
    bool was_pv : 1;  // it has been a PV node
    std::uint8_t age : 5;
};
using TranspositionTable = search::TranspositionTable<TtEntry>;

// Converts a mate distance between the search, which counts from the root, and the table, which counts from
// the stored position.
inline int shift_mate(int score, int plies) {
    if (!is_decisive(score)) return score;
    return score > 0 ? score + plies : score - plies;
}

// Whether a stored bound proves on which side of `beta` the true score lies.
inline bool bound_decides(search::Bound bound, int score, int beta) {
    return bound == search::Bound::exact ||
           bound == (score >= beta ? search::Bound::lower : search::Bound::upper);
}

}  // namespace qiguan::xiangqi
