// The search below the root in open and flip mode: principal variation search with a transposition table,
// null moves, late move reductions and quiescence.
//
// A flip has too many outcomes to search each as deep as a move. So it scores what a pass would, plus the
// margin of its chance node over a pass in a shallower search.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "games/junqi/two/engine/evaluation.h"
#include "games/junqi/two/rules/state.h"
#include "search/limiter.h"
#include "search/transposition_table.h"

namespace qiguan::junqi {

inline constexpr int max_ply = 64;
inline constexpr int mate_score = 30'000;  // minus the plies to the end
inline constexpr int min_mate_score = mate_score - 2 * max_ply;
inline constexpr int infinite_score = mate_score + 1;

struct TtEntry {
    Move move;
    std::int16_t score;
    std::int16_t depth;
    search::Bound bound;
    std::uint8_t age;  // tells the searches apart
};
using TranspositionTable = search::TranspositionTable<TtEntry>;

class AlphaBeta {
public:
    AlphaBeta(const State& state, const Evaluation& evaluation, TranspositionTable& table,
              search::Limiter& limiter);

    // The score, for the side to move at the root, of a node one ply below it.
    int score_reply(const Node& node, int depth, int alpha, int beta) {
        return -search(node, depth, -beta, -alpha, 1);
    }
    // The chance node: the mean score over `outcomes` of the piece, for the side that turns it up.
    int score_flip(const Node& node, Square square, int outcomes, int depth, int ply = 0);
    int score_pass(const Node& node, int depth, int ply = 0);
    // The principal variation from a node, read from the transposition table.
    std::vector<Move> principal_variation(Node node, int length) const;

    std::uint64_t nodes() const { return nodes_; }
    // The last score means nothing once this is true.
    bool aborted() const { return aborted_; }
    // Until this is called the search ignores its limits, so that there is always a first answer.
    void enable_limits() { limits_enabled_ = true; }

private:
    struct ScoredMove {
        Move move;
        int order_score;
    };
    struct CachedScore {
        std::uint32_t check;
        int score;
    };
    using ScoredMoves = search::FixedList<ScoredMove, max_moves>;

    int search(const Node& node, int depth, int alpha, int beta, int ply);
    int flip_margin(const Node& node, int depth, int ply);
    int search_moves(const Node& node, Move tt_move, int static_eval, int depth, int alpha, int beta,
                     int ply);
    int defend_flag(const Node& node, int depth, int alpha, int beta, int ply);
    int quiesce(const Node& node, int alpha, int beta, int ply);
    int evaluate(const Node& node);
    std::optional<int> terminal_score(const Node& node, int ply) const;
    bool repeats(const Position& position, int ply);
    void score_moves(const Position& position, Move tt_move, int ply, ScoredMoves& moves) const;
    void update_history(const Position& position, Move move, int depth);

    const Evaluation& evaluation_;
    TranspositionTable& table_;
    search::Limiter& limiter_;
    std::vector<std::uint64_t> keys_;  // of the game so far, and then of the line being searched
    int root_index_;
    std::array<Move, max_ply> killers_{};
    std::array<bool, max_ply + 1> after_null_move_{};  // whether a null move led to this ply
    ByArmy<std::array<std::array<std::int16_t, square_count>, square_count>> history_{};  // by from and to
    std::vector<CachedScore> cache_;
    std::uint64_t nodes_ = 0;
    bool limits_enabled_ = false;
    bool aborted_ = false;
};

}  // namespace qiguan::junqi
