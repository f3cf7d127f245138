// Move ordering for the solver. Any move that beats the threshold will do, so the first to try is the one
// whose proof looks smallest: it leads by much, and leaves few replies.
//
// An "effort" is 100 times the natural logarithm of the nodes that a proof is expected to take. A "lead" is
// an evaluation less the threshold, in hundredths of a disc, for the side that has to prove it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include "games/othello/engine/endgame/fastest_first.h"
#include "games/othello/engine/midgame.h"
#include "games/othello/engine/move_list.h"

namespace qiguan::othello {

// Estimates are lazy. A move is looked at more closely only when it comes to the front of the list, so most
// are never evaluated.
template <class Cpu, class Evaluator>
class ProofOrder {
public:
    enum class Estimate : std::uint8_t { unevaluated, evaluated, final };

    struct Move : Child {
        Bitboard replies;
        int level_effort;  // if it led by nothing
        int effort;
        int lead;
        Square square;
        Estimate estimate;
    };

    // `threshold` is in hundredths of a disc, and `lead` is that of the board. Only the estimates of
    // `look_ahead` give a `least_expanded`.
    ProofOrder(Midgame<Cpu, Evaluator>& midgame, const Board& board, Bitboard moves, int threshold, int lead,
               std::optional<int> least_expanded = std::nullopt)
        : midgame_(midgame),
          threshold_(threshold),
          empties_(count(board.empty())),
          is_outermost_(!least_expanded),
          least_expanded_(least_expanded) {
        const int best_saving = saving(lead + largest_gain);
        for (const Square square : Each{moves}) {
            const Board next = board.after(square, Cpu::flips(board, square));
            const Bitboard replies = Cpu::moves(next);
            const int effort = level_effort(next, replies);
            list_.add({{next.own, next.enemy}, replies, effort, 0, 0, square, Estimate::unevaluated},
                      best_saving + doubt - effort);
        }
    }

    // Null when none is left.
    const Move* next() {
        while (Move* move = list_.next()) {
            if (move->estimate == Estimate::unevaluated)
                evaluate(*move);
            else if (move->estimate == Estimate::evaluated && !(is_outermost_ && list_.empty()))
                refine(*move);
            else
                return move;
            list_.put_back((move->estimate == Estimate::evaluated ? doubt : 0) - move->effort);
        }
        return nullptr;
    }

private:
    // A move seldom evaluates higher than its position by more than this.
    static constexpr int largest_gain = 240;
    // An estimate that may yet be refined goes this far ahead of its place.
    static constexpr int doubt = 14;
    // A move that trails by more is not worth a closer look.
    static constexpr int hopeless = -4 * one_disc;

    // A proof is estimated from the answers to each reply while its effort is above the first of these, and
    // within the second of the whole node's.
    static constexpr int expanded_from = 950;
    static constexpr int expanded_span = 600;
    static constexpr int expansion_percent = 62;  // of the estimate; the rest stays with the evaluation

    // A move that leads by little is also searched, with this many empty squares or more.
    static constexpr int searched_from = 16;
    static constexpr int empties_per_ply = 3;
    static constexpr int safe_lead = 9 * one_disc;
    static constexpr int search_percent = 62;

    static constexpr int effort_per_empty = 48;

    int level_effort(const Board& next, Bitboard replies) const {
        constexpr int base = -232;
        constexpr int for_many_replies = 660;
        constexpr int replies_for_half_of_that = 5;
        constexpr int per_corner_reply = 15;
        constexpr int per_frontier_square = 6;
        constexpr int per_anchored_disc = -5;
        return base + effort_per_empty * empties_ +
               for_many_replies * count(replies) / (count(replies) + replies_for_half_of_that) +
               per_corner_reply * count(replies & corners) +
               per_frontier_square * (2 * count(around(next.enemy) & next.empty()) - empties_) +
               per_anchored_disc * anchored_discs(next.enemy);
    }

    // What a lead takes off the effort. A move that trails will probably fail, and beyond some point a larger
    // lead hardly helps.
    static int saving(int lead) {
        constexpr int clear = 8 * one_disc;
        constexpr int crushing = 28 * one_disc;
        return (26 * std::min(lead, 0) + 12 * std::clamp(lead, 0, clear) +
                9 * std::clamp(lead - clear, 0, crushing - clear) + 3 * std::max(lead - crushing, 0)) /
               one_disc;
    }

    // The effort of two proofs together. The parabola is close to log(1 + exp(-difference)).
    static int sum_of_efforts(int first, int second) {
        constexpr int negligible = 350;
        constexpr int for_equals = 69;
        const int closeness = std::max(negligible - std::abs(first - second), 0);
        return std::max(first, second) + for_equals * closeness * closeness / (negligible * negligible);
    }

    // Near the ends of the scale a bad reply has no room to change the lead, so expansion would never die
    // out.
    bool expands(const Move& move) const {
        constexpr int widest_threshold = 44 * one_disc;
        return move.effort > least_expanded_ && std::abs(threshold_) < widest_threshold;
    }
    bool searches(const Move& move) const {
        return is_outermost_ && empties_ >= searched_from && move.lead < safe_lead;
    }

    void evaluate(Move& move) {
        move.lead = -midgame_.evaluate(move.board()) - threshold_;
        move.effort = move.level_effort - saving(move.lead);
        if (!least_expanded_) least_expanded_ = std::max(expanded_from, move.effort - expanded_span);
        const bool refines = move.lead > hopeless && move.replies && (expands(move) || searches(move));
        move.estimate = refines ? Estimate::evaluated : Estimate::final;
    }

    void refine(Move& move) {
        if (expands(move)) {
            const int expanded = Cpu::template call<&ProofOrder::look_ahead>(this, &move);
            move.effort += (expanded - move.effort) * expansion_percent / 100;
        }
        if (searches(move)) {
            constexpr int window = 10 * one_disc;
            const int score = -midgame_.search(move.board(), -move.lead - threshold_,
                                               (empties_ - searched_from) / empties_per_ply + 1,
                                               -threshold_ - 2 * window, -threshold_ + window);
            move.effort += (saving(move.lead) - saving(score - threshold_)) * search_percent / 100;
        }
        move.estimate = Estimate::final;
    }

    // The proof of a move is made of the cheapest answer to each reply.
    int look_ahead(const Move* move) {
        int total = 0;
        if (midgame_.must_stop()) return total;
        const Board board = move->board();
        for (const Square square : Each{move->replies}) {
            const Board next = board.after(square, Cpu::flips(board, square));
            const int lead = midgame_.evaluate(next) - threshold_;
            ProofOrder answers(midgame_, next, Cpu::moves(next), threshold_, lead, least_expanded_);
            const Move* answer = answers.next();
            total = sum_of_efforts(
                total, answer ? answer->effort : move->level_effort - 2 * effort_per_empty - saving(lead));
        }
        return total;
    }

    Midgame<Cpu, Evaluator>& midgame_;
    int threshold_;
    int empties_;
    bool is_outermost_;
    std::optional<int> least_expanded_;
    MoveList<Move> list_;
};

}  // namespace qiguan::othello
