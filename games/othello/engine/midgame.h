// The midgame search: principal variation search with Multi-ProbCut. Scores are in hundredths of a disc.
//
// An Evaluator has `evaluate(board)`; `error(empties, shallow, deep)`, the standard deviation of the
// difference between searches of those two depths; and `static_deviations`, the hundredths of that by which
// an evaluation must miss the window to end a search.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>

#include "games/othello/engine/move_list.h"
#include "games/othello/engine/node_counter.h"
#include "games/othello/engine/score.h"
#include "games/othello/engine/tables.h"
#include "games/othello/engine/teamwork.h"

namespace qiguan::othello {

template <class Cpu, class Evaluator>
class Midgame {
public:
    Midgame(const Evaluator& evaluator, Tables& tables, NodeCounter& counter)
        : evaluator_(evaluator), tables_(tables), counter_(counter), teamwork_(tables, counter) {}

    Teamwork& teamwork() { return teamwork_; }
    bool must_stop() { return teamwork_.must_stop(); }

    int evaluate(const Board& board) {
        counter_.count_node();
        return evaluator_.evaluate(board);
    }

    // The score if it lies strictly between alpha and beta, and otherwise a bound beyond them.
    int search(const Board& board, int static_eval, int depth, int alpha, int beta) {
        if (depth == 0) return static_eval;
        if (beta - alpha == 1) {
            const int margin = widened(margins_[count(board.empty())][depth].static_eval, static_eval);
            if (static_eval - margin >= beta) return static_eval - margin;
            if (static_eval + margin <= alpha) return static_eval + margin;
        }
        if (depth == 1) return Cpu::template call<&Midgame::search_last_ply>(this, board, static_eval, beta);
        const auto deeper = [&] {
            return Cpu::template call<&Midgame::search_deeper>(this, board, static_eval, depth, alpha, beta);
        };
        if (!is_shared(depth)) return deeper();
        return teamwork_.visit(Teamwork::node_key(board, depth, alpha, beta), deeper);
    }

    // Whether another thread is in that very search.
    bool is_busy(const Board& board, int depth, int alpha, int beta) const {
        return is_shared(depth) && teamwork_.is_busy(Teamwork::node_key(board, depth, alpha, beta));
    }

    // From the transposition table; `Square::none` if it has no entry.
    Square best_move(const Board& board) const {
        return tables_.midgame.find(board.key()).value_or(MidgameEntry{}).move;
    }

private:
    using Bound = search::Bound;

    // ProbCut's margin for a static evaluation widens with the depth, since a cut-off there risks more.
    static constexpr int static_percent_per_ply = 28;
    static constexpr int probcut_from = 5;

    // Up to this depth, a move that evaluates well above beta is searched before the others are evaluated.
    static constexpr int eager_up_to = 5;
    static constexpr int eager_lead = 100;
    // A move that leaves few replies has a small tree.
    static constexpr int reply_cost = 30;

    static constexpr int shared_from = 3;  // the least depth of a node that threads mark
    // Threads search a node's first move together, unless the node trails by more than this.
    static constexpr int no_cutoff_expected = 4 * one_disc;

    struct Move : Child {
        int static_eval;
        Square square;
    };

    bool is_shared(int depth) const { return teamwork_.is_shared() && depth >= shared_from; }

    // The evaluation of a rout is poor, and a narrow margin there would hide a wipe-out.
    static int widened(int margin, int static_eval) {
        constexpr int rout = 32 * one_disc;
        constexpr int doubling = 10 * one_disc;
        return margin + margin * std::max(std::abs(static_eval) - rout, 0) / doubling;
    }

    // Depths of like parity agree better, since the same side moves last.
    static constexpr int probe_depth(int depth) { return depth / 4 * 2 + depth % 2; }

    // The history heuristic: removes from `moves` the one that has recently gained most with this many empty
    // squares.
    Square take_by_history(Bitboard& moves, int empties) const {
        int best = INT32_MIN;
        for (const Square square : Each{moves})
            best = std::max(best, history_[empties][index_of(square)] * square_count + index_of(square));
        const auto square = static_cast<Square>(best & (square_count - 1));
        moves ^= bit(square);
        return square;
    }

    void update_history(Square square, int empties, int gain) {
        std::int16_t& usual = history_[empties][index_of(square)];
        usual += (gain - usual) / 4;
    }

    int search_after_pass(const Board& board, int static_eval, int depth, int alpha, int beta) {
        if (!Cpu::moves(board.after_pass())) return board.final_score() * one_disc;
        return -search(board.after_pass(), -static_eval, depth, -beta, -alpha);
    }

    int search_last_ply(const Board& board, int static_eval, int beta) {
        Bitboard moves = Cpu::moves(board);
        if (!moves) return search_after_pass(board, static_eval, 1, -infinite_score, infinite_score);
        const int empties = count(board.empty());
        int best = -infinite_score;
        while (moves && best < beta) {
            const Square square = take_by_history(moves, empties);
            const int score = -evaluate(board.after(square, Cpu::flips(board, square)));
            update_history(square, empties, score - static_eval);
            best = std::max(best, score);
        }
        return best;
    }

    int search_deeper(const Board& board, int static_eval, int depth, int alpha, int beta) {
        const std::uint64_t key = board.key();
        tables_.midgame.prefetch(key);
        if (must_stop()) return 0;
        const Bitboard moves = Cpu::moves(board);
        if (!moves) return search_after_pass(board, static_eval, depth, alpha, beta);
        MidgameEntry entry = tables_.midgame.find(key).value_or(MidgameEntry{});
        if (beta - alpha == 1) {
            if (allows_cutoff(entry, depth, beta)) return entry.score;
            if (depth >= probcut_from) {
                if (const auto score = probcut(board, static_eval, depth, beta)) return *score;
                if (entry.move == Square::none) entry.move = best_move(board);
            }
        }
        const auto [score, move] = search_moves(board, static_eval, moves, entry.move, depth, alpha, beta);
        if (counter_.stopped()) return 0;
        const Bound bound = score >= beta ? Bound::lower : score <= alpha ? Bound::upper : Bound::exact;
        if (depth >= entry.plies)
            tables_.midgame.store(
                key, {static_cast<std::int16_t>(score), bound,
                      bound == Bound::upper && entry.move != Square::none ? entry.move : move,
                      static_cast<std::uint16_t>(depth), static_cast<std::uint16_t>(depth + tables_.age)});
        return score;
    }

    static bool allows_cutoff(const MidgameEntry& entry, int depth, int beta) {
        return entry.plies >= depth && entry.bound != (entry.score >= beta ? Bound::upper : Bound::lower);
    }

    // ProbCut: if a shallow search is far outside the window, a deep one very likely is too.
    std::optional<int> probcut(const Board& board, int static_eval, int depth, int beta) {
        const int margin = margins_[count(board.empty())][depth].probe;
        const bool high = static_eval >= beta;
        const int threshold = high ? beta + margin : beta - margin;
        if (std::abs(threshold) >= largest_evaluation) return std::nullopt;
        if ((search(board, static_eval, probe_depth(depth), threshold - 1, threshold) >= threshold) != high)
            return std::nullopt;
        return high ? beta : beta - 1;
    }

    std::pair<int, Square> search_moves(const Board& board, int static_eval, Bitboard moves, Square tt_move,
                                        int depth, int alpha, int beta) {
        int best = -infinite_score;
        Square best_square = Square::none;
        // After the first move, a null window is enough to show that the others are no better.
        const auto cuts_off = [&](Square square, const Board& next, int next_eval) {
            const int floor = std::max(alpha, best);
            const bool scouting = best_square != Square::none && beta - floor > 1;
            int score = -search(next, next_eval, depth - 1, scouting ? -floor - 1 : -beta, -floor);
            if (scouting && score > floor && score < beta)
                score = -search(next, next_eval, depth - 1, -beta, -floor);
            if (score > best) std::tie(best, best_square) = std::pair(score, square);
            return best >= beta || counter_.stopped();
        };
        if (tt_move != Square::none && (moves & bit(tt_move))) {
            moves ^= bit(tt_move);
            const Board next = board.after(tt_move, Cpu::flips(board, tt_move));
            if (cuts_off(tt_move, next, evaluate(next))) return {best, best_square};
        }
        const int empties = count(board.empty());
        MoveList<Move> list;
        while (moves) {
            const Square square = take_by_history(moves, empties);
            const Board next = board.after(square, Cpu::flips(board, square));
            const int next_eval = evaluate(next);
            update_history(square, empties, -next_eval - static_eval);
            if (depth > eager_up_to || -next_eval < beta + eager_lead)
                list.add({{next.own, next.enemy}, next_eval, square},
                         -next_eval - (depth > 2 ? reply_cost * count(Cpu::moves(next)) : 0));
            else if (cuts_off(square, next, next_eval))
                return {best, best_square};
        }
        const auto defers = [&](const Move& move) {
            const int floor = std::max(alpha, best);
            return (best_square != Square::none || static_eval < alpha - no_cutoff_expected) &&
                   is_busy(move.board(), depth - 1, -floor - 1, -floor);
        };
        Teamwork::try_each(list, defers, [&](const Move& move) {
            return cuts_off(move.square, move.board(), move.static_eval);
        });
        return {best, best_square};
    }

    struct Margins {
        std::int16_t static_eval;
        std::int16_t probe;
    };
    template <class Item>
    using ByEmpties = std::array<std::array<Item, square_count>, square_count>;

    static const ByEmpties<Margins>& margins_by_depth() {
        static const auto table = [] {
            ByEmpties<Margins> all{};
            for (int empties = 0; empties < square_count; ++empties)
                for (int depth = 1; depth < square_count; ++depth) {
                    Margins& margins = all[empties][depth];
                    margins.static_eval = Evaluator::error(empties, 0, depth) * Evaluator::static_deviations *
                                          (100 + static_percent_per_ply * depth) / (100 * 100);
                    margins.probe =
                        Evaluator::error(empties, probe_depth(depth), depth) * midgame_deviations / 100;
                }
            return all;
        }();
        return table;
    }

    Evaluator evaluator_;
    Tables& tables_;
    NodeCounter& counter_;
    Teamwork teamwork_;
    const ByEmpties<Margins>& margins_ = margins_by_depth();
    ByEmpties<std::int16_t> history_{};  // by empty squares and square: a move's average gain in evaluation
};

}  // namespace qiguan::othello
