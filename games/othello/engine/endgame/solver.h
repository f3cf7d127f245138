// The endgame solver. Scores are final margins in discs, for the side to move.
//
// The evaluation orders the moves, which affects the speed of an exact result but never its value.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include "games/othello/engine/endgame/late_endgame.h"
#include "games/othello/engine/endgame/proof_order.h"
#include "games/othello/engine/midgame.h"

namespace qiguan::othello {

template <class Cpu, class Evaluator>
class Solver {
public:
    Solver(Midgame<Cpu, Evaluator>& midgame, Tables& tables, NodeCounter& counter)
        : midgame_(midgame), tables_(tables), counter_(counter), late_(counter) {
        for (int empties = probcut_from; empties < square_count; ++empties)
            errors_[empties] = Evaluator::error(empties, probe_depth(empties), empties);
    }

    // The score if it lies strictly between alpha and beta, and otherwise a bound beyond them. It converges
    // by null-window searches (MTD(f)), so it is fastest when `guess` is close.
    int solve(const Board& board, int alpha, int beta, int guess, Selectivity selectivity) {
        selectivity_ = selectivity;
        const int evaluation = midgame_.evaluate(board);
        int lower = -square_count;
        int upper = square_count;
        while (lower < upper && lower < beta && upper > alpha && !counter_.stopped()) {
            const int threshold = std::clamp(guess, std::max(lower, alpha), std::min(upper, beta) - 1) | 1;
            guess = test(board, threshold, count(board.empty()), evaluation - threshold * one_disc);
            (guess > threshold ? lower : upper) = guess;
        }
        return upper <= alpha ? upper : lower;
    }

    // From the transposition table; `Square::none` if it has no entry.
    Square best_move(const Board& board) const {
        return tables_.endgame.find(board.key()).value_or(EndgameEntry{}).move;
    }

private:
    // Each technique pays for itself only with at least this many empty squares.
    static constexpr int deep_from = 12;
    static constexpr int enhanced_cutoff_from = 13;
    static constexpr int probcut_from = 12;
    // Where the search is about to leave this class, a side that trails by this much has no move worth
    // ordering.
    static constexpr int hopeless = -9 * one_disc;
    // Threads search together a move that leads by this much, since it should make the others unnecessary.
    static constexpr int likely_cutoff = 2 * one_disc;

    using Order = ProofOrder<Cpu, Evaluator>;

    static constexpr int probe_depth(int empties) { return (empties - probcut_from) / 2; }

    // A null-window search around an odd `threshold`. Returns a bound on the score, above or below it.
    // `lead` is the board's evaluation less the threshold, in hundredths of a disc.
    int test(const Board& board, int threshold, int empties, int lead) {
        if (empties < deep_from) return late_.test(board, threshold, empties);
        const auto deep = [&] {
            return Cpu::template call<&Solver::test_deep>(this, board, threshold, empties, lead);
        };
        if (!is_shared(empties)) return deep();
        // Another thread's score does not say whether it relied on ProbCut.
        probcuts_ += selectivity_ != Selectivity::exact;
        return midgame_.teamwork().visit(node_key(board, threshold), deep);
    }

    bool is_shared(int empties) const { return midgame_.teamwork().is_shared() && empties >= deep_from; }
    // The depth is one that the midgame never has.
    std::uint64_t node_key(const Board& board, int threshold) const {
        return Teamwork::node_key(board, -1, static_cast<int>(selectivity_), threshold);
    }

    // The entry's bound, if it decides the test and was found with no more selectivity than this search uses.
    std::optional<int> usable_bound(const EndgameEntry& entry, int threshold) {
        if (entry.selectivity < selectivity_ || (entry.lower < threshold && entry.upper > threshold))
            return std::nullopt;
        probcuts_ += entry.selectivity != Selectivity::exact;
        return entry.lower > threshold ? entry.lower : entry.upper;
    }

    int test_deep(const Board& board, int threshold, int empties, int lead) {
        const std::uint64_t key = board.key();
        tables_.endgame.prefetch(key);
        counter_.count_node();
        if (midgame_.must_stop()) return 0;
        if (const int ceiling = stability_bound<Cpu>(board, threshold, empties); ceiling < threshold)
            return ceiling;
        const Bitboard moves = Cpu::moves(board);
        if (!moves)
            return Cpu::moves(board.after_pass()) ? -test(board.after_pass(), -threshold, empties, -lead)
                                                  : board.final_score();

        EndgameEntry entry = tables_.endgame.find(key).value_or(EndgameEntry{});
        if (const auto score = usable_bound(entry, threshold)) return *score;
        if (selectivity_ != Selectivity::exact && empties >= probcut_from)
            if (const auto score = probcut(board, threshold, empties, lead)) {
                ++probcuts_;
                return *score;
            }
        if (threshold * one_disc >= largest_evaluation && wipes_out(board, empties)) return square_count;
        const std::uint64_t probcuts_before = probcuts_;
        const int score = test_moves(board, moves, entry.move, threshold, empties, lead);
        if (counter_.stopped()) return 0;

        // A result that relied on no ProbCut is exact, so later, less selective searches can reuse it.
        const Selectivity selectivity = probcuts_ == probcuts_before ? Selectivity::exact : selectivity_;
        if (entry.selectivity < selectivity) entry = {.move = entry.move};
        (score > threshold ? entry.lower : entry.upper) = static_cast<std::int8_t>(score);
        if (entry.lower > entry.upper)
            (score > threshold ? entry.upper : entry.lower) = static_cast<std::int8_t>(score);
        entry.selectivity = selectivity;
        entry.depth = empties + tables_.age;
        tables_.endgame.store(key, entry);
        return score;
    }

    // The evaluation cannot tell which move wipes the enemy out, but that often takes few plies. No
    // evaluation or ProbCut gives so high a score, so the midgame search's yes is a proof.
    bool wipes_out(const Board& board, int empties) {
        const int static_eval = midgame_.evaluate(board);
        for (int depth = 1; depth <= empties / 2 && !counter_.stopped(); ++depth)
            if (midgame_.search(board, static_eval, depth, largest_evaluation, largest_evaluation + 1) >
                largest_evaluation)
                return true;
        return false;
    }

    // ProbCut, with a midgame search as the predictor of the solved score.
    std::optional<int> probcut(const Board& board, int threshold, int empties, int lead) {
        const int margin = errors_[empties] * solver_deviations[static_cast<int>(selectivity_)] / 100;
        const int static_eval = lead + threshold * one_disc;
        const bool high = static_eval > threshold * one_disc;
        const int far = threshold * one_disc + (high ? margin : -margin);
        if (std::abs(far) >= largest_evaluation) return std::nullopt;
        if ((midgame_.search(board, static_eval, probe_depth(empties), far - 1, far) >= far) != high)
            return std::nullopt;
        return high ? threshold + 1 : threshold - 1;
    }

    // `best_square` is the table's move on entry, and the move to store on return.
    int test_moves(const Board& board, Bitboard moves, Square& best_square, int threshold, int empties,
                   int lead) {
        int best = below_any_margin;
        const auto cuts_off = [&](Square square, int score) {
            if (score > threshold || best_square == Square::none) best_square = square;
            best = std::max(best, score);
            return score > threshold || counter_.stopped();
        };
        // The table's move usually causes a cut-off, which saves ordering the rest.
        if (const Square known = best_square; known != Square::none && (moves & bit(known))) {
            if (cuts_off(known, test_move(board, known, threshold, empties))) return best;
            moves ^= bit(known);
        }
        if (empties >= enhanced_cutoff_from) {
            for (const Square square : Each{moves})
                tables_.endgame.prefetch(board.after(square, Cpu::flips(board, square)).key());
            for (const Square square : Each{moves}) {
                const auto child = tables_.endgame.find(board.after(square, Cpu::flips(board, square)).key());
                const auto score = child ? usable_bound(*child, -threshold) : std::nullopt;
                if (score && cuts_off(square, -*score)) return best;
                if (score) moves ^= bit(square);
            }
        }
        if (empties == deep_from && lead < hopeless) {
            for (const Square square : Each{moves})
                if (cuts_off(square, test_move(board, square, threshold, empties))) break;
            return best;
        }
        const auto defers = [&](const typename Order::Move& move) {
            return is_shared(empties - 1) && move.lead < likely_cutoff &&
                   midgame_.teamwork().is_busy(node_key(move.board(), -threshold));
        };
        Order order(midgame_, board, moves, threshold * one_disc, lead);
        Teamwork::try_each(order, defers, [&](const typename Order::Move& move) {
            return cuts_off(move.square, -test(move.board(), -threshold, empties - 1, -move.lead));
        });
        return best;
    }

    int test_move(const Board& board, Square square, int threshold, int empties) {
        const Board next = board.after(square, Cpu::flips(board, square));
        const int lead = empties > deep_from ? midgame_.evaluate(next) + threshold * one_disc : 0;
        return -test(next, -threshold, empties - 1, lead);
    }

    Midgame<Cpu, Evaluator>& midgame_;
    Tables& tables_;
    NodeCounter& counter_;
    LateEndgame<Cpu> late_;
    std::array<int, square_count> errors_{};  // of a probe, by empty squares
    Selectivity selectivity_ = Selectivity::exact;
    std::uint64_t probcuts_ = 0;  // ProbCut cut-offs so far, counting those inherited from the table
};

}  // namespace qiguan::othello
