// The endgame solver. Scores are final margins in discs, for the side to move.
//
// The midgame search orders the moves, which affects the speed of an exact result but never its value.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include "games/othello/engine/late_endgame.h"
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
        int lower = -square_count;
        int upper = square_count;
        while (lower < upper && lower < beta && upper > alpha && !counter_.stopped()) {
            const int threshold = std::clamp(guess, std::max(lower, alpha), std::min(upper, beta) - 1) | 1;
            guess = test(board, threshold, count(board.empty()));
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
    static constexpr int ordered_by_search_from = 15;
    static constexpr int split_from = 13;

    // Move ordering: the shallow search gains a ply for this many empty squares, and each reply costs this
    // much.
    static constexpr int empties_per_ply = 3;
    static constexpr int reply_cost = 190;

    static constexpr int probe_depth(int empties) { return (empties - probcut_from) / 2; }

    // A null-window search around an odd `threshold`. Returns a bound on the score, above or below it.
    int test(const Board& board, int threshold, int empties) {
        if (empties < deep_from) return late_.test(board, threshold, empties);
        return Cpu::template call<&Solver::test_deep>(this, board, threshold, empties);
    }

    // The entry's bound, if it decides the test and was found with no more selectivity than this search uses.
    std::optional<int> usable_bound(const EndgameEntry& entry, int threshold) {
        if (entry.selectivity < selectivity_ || (entry.lower < threshold && entry.upper > threshold))
            return std::nullopt;
        probcuts_ += entry.selectivity != Selectivity::exact;
        return entry.lower > threshold ? entry.lower : entry.upper;
    }

    int test_deep(const Board& board, int threshold, int empties) {
        const std::uint64_t key = board.key();
        tables_.endgame.prefetch(key);
        counter_.count_node();
        if (counter_.must_stop()) return 0;
        if (const int ceiling = stability_bound<Cpu>(board, threshold, empties); ceiling < threshold)
            return ceiling;
        const Bitboard moves = Cpu::moves(board);
        if (!moves)
            return Cpu::moves(board.after_pass()) ? -test(board.after_pass(), -threshold, empties)
                                                  : board.final_score();

        EndgameEntry entry = tables_.endgame.find(key).value_or(EndgameEntry{});
        if (const auto score = usable_bound(entry, threshold)) return *score;
        if (selectivity_ != Selectivity::exact && empties >= probcut_from)
            if (const auto score = probcut(board, threshold, empties)) {
                ++probcuts_;
                return *score;
            }
        const std::uint64_t probcuts_before = probcuts_;
        const int score = test_moves(board, moves, entry.move, threshold, empties);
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

    // ProbCut, with a midgame search as the predictor of the solved score.
    std::optional<int> probcut(const Board& board, int threshold, int empties) {
        const int margin = errors_[empties] * solver_deviations[static_cast<int>(selectivity_)] / 100;
        const int static_eval = midgame_.evaluate(board);
        const bool high = static_eval > threshold * one_disc;
        const int far = threshold * one_disc + (high ? margin : -margin);
        if (std::abs(far) >= largest_evaluation) return std::nullopt;
        if ((midgame_.search(board, static_eval, probe_depth(empties), far - 1, far) >= far) != high)
            return std::nullopt;
        return high ? threshold + 1 : threshold - 1;
    }

    // `best_square` is the table's move on entry, and the move to store on return.
    int test_moves(const Board& board, Bitboard moves, Square& best_square, int threshold, int empties) {
        int best = below_any_margin;
        const auto cuts_off = [&](Square square, int score) {
            if (score > threshold || best_square == Square::none) best_square = square;
            best = std::max(best, score);
            return score > threshold || counter_.stopped();
        };
        // The table's move usually causes a cut-off, which saves ordering the rest.
        if (const Square known = best_square; known != Square::none && (moves & bit(known))) {
            if (cuts_off(known, -test(board.after(known, Cpu::flips(board, known)), -threshold, empties - 1)))
                return best;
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
        MoveList list;
        for (const Square square : Each{moves}) {
            const Board next = board.after(square, Cpu::flips(board, square));
            list.add(square, next, moves & (moves - 1) ? ordering_score(next, threshold, empties) : 0);
        }
        list.try_each(tables_.shared && empties >= split_from ? &tables_.claims : nullptr,
                      best == below_any_margin, [&](const MoveList::Move& move) {
                          return cuts_off(move.square, -test(move.result(), -threshold, empties - 1));
                      });
        return best;
    }

    // The ordering score of a move: its evaluation, less a cost for each reply, since few replies mean a
    // small tree.
    int ordering_score(const Board& next, int threshold, int empties) {
        constexpr int hopeless = 10 * one_disc;
        int lead = -midgame_.evaluate(next) - threshold * one_disc;
        if (empties >= ordered_by_search_from && lead > -hopeless) {
            const int static_eval = -lead - threshold * one_disc;
            lead =
                -midgame_.search(next, static_eval, (empties - ordered_by_search_from) / empties_per_ply + 1,
                                 -threshold * one_disc - 2 * hopeless, -threshold * one_disc + hopeless) -
                threshold * one_disc;
        }
        const Bitboard replies = Cpu::moves(next);
        return lead - reply_cost * (count(replies) + count(replies & corners));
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
