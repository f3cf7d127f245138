// Alpha-beta to a fixed depth, with null windows and Multi-ProbCut. Scores are in hundredths of a disc.
//
// A Judge has `evaluate(board)`, and `error(empties, shallow, deep)`: the standard deviation between the
// scores of two searches of those depths.
#pragma once

#include "games/othello/engine/move_list.h"
#include "games/othello/engine/node_counter.h"
#include "games/othello/engine/score.h"

namespace qiguan::othello {

template <class Cpu, class Judge>
class Midgame {
public:
    Midgame(const Judge& judge, Tables& tables, Effort& effort)
        : judge_(judge), tables_(tables), effort_(effort) {}

    int evaluate(const Board& board) {
        effort_.count_node();
        return judge_.evaluate(board);
    }

    // The score if it lies strictly between alpha and beta, and otherwise a bound beyond them. `standing` is
    // the board's evaluation.
    int search(const Board& board, int standing, int depth, int alpha, int beta) {
        if (depth == 0) return standing;
        if (beta - alpha == 1) {
            const int margin = margins_[count(board.empty())][depth].standing;
            if (standing - margin >= beta) return standing - margin;
            if (standing + margin <= alpha) return standing + margin;
        }
        if (depth == 1) return Cpu::template call<&Midgame::search_last_ply>(this, board, standing, beta);
        return Cpu::template call<&Midgame::search_deeper>(this, board, standing, depth, alpha, beta);
    }

    // As far as the table remembers it.
    Square best_move(const Board& board) const {
        return tables_.midgame.find(board.key()).value_or(Estimate{}).move;
    }

private:
    using Bound = search::Bound;

    // ProbCut trusts an evaluation, or a shallow probe, that is this far outside the window: in hundredths of
    // a standard deviation.
    static constexpr int standing_deviations = 80;
    static constexpr int standing_per_ply = 22;
    static constexpr int probe_deviations = 100;
    static constexpr int probed_from = 5;

    // Up to this depth, a move that looks good enough is searched before the others are even evaluated.
    static constexpr int hasty_up_to = 5;
    static constexpr int hasty_lead = 100;
    // A move that leaves few replies has a small tree.
    static constexpr int reply_cost = 30;
    static constexpr int divided_from = 5;

    // Depths of like parity agree better, since the same side moves last.
    static constexpr int probe_depth(int depth) { return depth / 4 * 2 + depth % 2; }

    // Takes from `moves` the one that has lately done best at this stage.
    Square take_likeliest(Bitboard& moves, int empties) const {
        int best = INT32_MIN;
        for (const Square square : Each{moves})
            best = std::max(best, gains_[empties][index_of(square)] * square_count + index_of(square));
        const auto square = static_cast<Square>(best & (square_count - 1));
        moves ^= bit(square);
        return square;
    }

    void note_gain(Square square, int empties, int gain) {
        std::int16_t& usual = gains_[empties][index_of(square)];
        usual += (gain - usual) / 4;
    }

    int search_after_pass(const Board& board, int standing, int depth, int alpha, int beta) {
        if (!Cpu::moves(board.after_pass())) return board.final_score() * one_disc;
        return -search(board.after_pass(), -standing, depth, -beta, -alpha);
    }

    int search_last_ply(const Board& board, int standing, int beta) {
        Bitboard moves = Cpu::moves(board);
        if (!moves) return search_after_pass(board, standing, 1, -beyond_any_score, beyond_any_score);
        const int empties = count(board.empty());
        int best = -beyond_any_score;
        while (moves && best < beta) {
            const Square square = take_likeliest(moves, empties);
            const int score = -evaluate(board.after(square, Cpu::turned_by(board, square)));
            note_gain(square, empties, score - standing);
            best = std::max(best, score);
        }
        return best;
    }

    int search_deeper(const Board& board, int standing, int depth, int alpha, int beta) {
        const std::uint64_t key = board.key();
        tables_.midgame.prefetch(key);
        if (effort_.must_stop()) return 0;
        const Bitboard moves = Cpu::moves(board);
        if (!moves) return search_after_pass(board, standing, depth, alpha, beta);
        Estimate known = tables_.midgame.find(key).value_or(Estimate{});
        if (beta - alpha == 1) {
            if (settles(known, depth, beta)) return known.score;
            if (depth >= probed_from) {
                if (const auto score = probable_cutoff(board, standing, depth, beta)) return *score;
                if (known.move == Square::none) known.move = best_move(board);
            }
        }
        const auto [score, move] = search_moves(board, standing, moves, known.move, depth, alpha, beta);
        if (effort_.stopped()) return 0;
        const Bound bound = score >= beta ? Bound::lower : score <= alpha ? Bound::upper : Bound::exact;
        if (depth >= known.plies)
            tables_.midgame.store(
                key, {static_cast<std::int16_t>(score), bound,
                      bound == Bound::upper && known.move != Square::none ? known.move : move,
                      static_cast<std::uint16_t>(depth), static_cast<std::uint16_t>(depth + tables_.age)});
        return score;
    }

    static bool settles(const Estimate& known, int depth, int beta) {
        return known.plies >= depth && known.bound != (known.score >= beta ? Bound::upper : Bound::lower);
    }

    // When a shallow search lands far outside the window, a deep one would very likely do so too.
    std::optional<int> probable_cutoff(const Board& board, int standing, int depth, int beta) {
        const int margin = margins_[count(board.empty())][depth].probe;
        const bool high = standing >= beta;
        const int bar = high ? beta + margin : beta - margin;
        if (std::abs(bar) >= highest_estimate) return std::nullopt;
        if ((search(board, standing, probe_depth(depth), bar - 1, bar) >= bar) != high) return std::nullopt;
        return high ? beta : beta - 1;
    }

    std::pair<int, Square> search_moves(const Board& board, int standing, Bitboard moves, Square remembered,
                                        int depth, int alpha, int beta) {
        int best = -beyond_any_score;
        Square best_square = Square::none;
        // After the first move, a null window is enough to show that the others are no better.
        const auto refutes = [&](Square square, const Board& next, int next_standing) {
            const int floor = std::max(alpha, best);
            const bool scouting = best_square != Square::none && beta - floor > 1;
            int score = -search(next, next_standing, depth - 1, scouting ? -floor - 1 : -beta, -floor);
            if (scouting && score > floor && score < beta)
                score = -search(next, next_standing, depth - 1, -beta, -floor);
            if (score > best) std::tie(best, best_square) = std::pair(score, square);
            return best >= beta || effort_.stopped();
        };
        if (remembered != Square::none && (moves & bit(remembered))) {
            moves ^= bit(remembered);
            const Board next = board.after(remembered, Cpu::turned_by(board, remembered));
            if (refutes(remembered, next, evaluate(next))) return {best, best_square};
        }
        const int empties = count(board.empty());
        MoveList list;
        while (moves) {
            const Square square = take_likeliest(moves, empties);
            const Board next = board.after(square, Cpu::turned_by(board, square));
            const int next_standing = evaluate(next);
            note_gain(square, empties, -next_standing - standing);
            if (depth > hasty_up_to || -next_standing < beta + hasty_lead)
                list.add(square, next,
                         -next_standing - (depth > 2 ? reply_cost * count(Cpu::moves(next)) : 0),
                         next_standing);
            else if (refutes(square, next, next_standing))
                return {best, best_square};
        }
        // Where the board looks too poor for any move to settle the node, threads part at once.
        const bool together = best_square == Square::none && standing >= alpha;
        list.try_each(
            tables_.shared && depth >= divided_from ? &tables_.claims : nullptr, together,
            [&](const MoveList::Move& move) { return refutes(move.square, move.result(), move.standing); });
        return {best, best_square};
    }

    struct Margins {
        std::int16_t standing;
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
                    margins.standing = Judge::error(empties, 0, depth) *
                                       (standing_deviations + standing_per_ply * depth) / 100;
                    margins.probe = Judge::error(empties, probe_depth(depth), depth) * probe_deviations / 100;
                }
            return all;
        }();
        return table;
    }

    Judge judge_;
    Tables& tables_;
    Effort& effort_;
    const ByEmpties<Margins>& margins_ = margins_by_depth();
    ByEmpties<std::int16_t> gains_{};  // and by square: what a move there tends to add to the evaluation
};

}  // namespace qiguan::othello
