// Plays an ending out to the last square. Scores are final margins in discs, for the side to move.
//
// The midgame search orders the moves. That changes the speed of an exact answer, and never the answer.
#pragma once

#include "games/othello/engine/late_endgame.h"
#include "games/othello/engine/midgame.h"

namespace qiguan::othello {

template <class Cpu, class Judge>
class Solver {
public:
    Solver(Midgame<Cpu, Judge>& midgame, Tables& tables, Effort& effort)
        : midgame_(midgame), tables_(tables), effort_(effort), late_(effort) {
        for (int empties = guessed_from; empties < square_count; ++empties)
            errors_[empties] = Judge::error(empties, probe_depth(empties), empties);
    }

    // The score if it lies strictly between alpha and beta, and otherwise a bound beyond them.
    // It homes in with yes-or-no searches, so it is quickest when `guess` is close.
    int solve(const Board& board, int alpha, int beta, int guess, Certainty certainty) {
        certainty_ = certainty;
        int lower = -square_count;
        int upper = square_count;
        while (lower < upper && lower < beta && upper > alpha && !effort_.stopped()) {
            const int bar = std::clamp(guess, std::max(lower, alpha), std::min(upper, beta) - 1) | 1;
            guess = test(board, bar, count(board.empty()));
            (guess > bar ? lower : upper) = guess;
        }
        return upper <= alpha ? upper : lower;
    }

    // As far as the table remembers it.
    Square best_move(const Board& board) const {
        return tables_.endgame.find(board.key()).value_or(Proof{}).move;
    }

private:
    // Each refinement pays for itself only from this many empty squares up.
    static constexpr int evaluated_from = 12;
    static constexpr int children_probed_from = 13;
    static constexpr int guessed_from = 12;
    static constexpr int searched_from = 15;
    static constexpr int divided_from = 13;

    // Of the search that orders the moves.
    static constexpr int empties_per_ply = 3;
    static constexpr int reply_cost = 190;

    // How far outside the window a probe must land, by certainty, in hundredths of a standard deviation.
    static constexpr std::array<int, 3> deviations{70, 130, 210};

    static constexpr int probe_depth(int empties) { return (empties - guessed_from) / 2; }

    // Whether the score is above an odd `bar`. Returns a bound that proves the answer.
    int test(const Board& board, int bar, int empties) {
        if (empties < evaluated_from) return late_.test(board, bar, empties);
        return Cpu::template call<&Solver::test_early>(this, board, bar, empties);
    }

    // The table's bound, if it answers the question surely enough.
    std::optional<int> answer_of(const Proof& proof, int bar) {
        if (proof.certainty < certainty_ || (proof.lower < bar && proof.upper > bar)) return std::nullopt;
        guesses_ += proof.certainty != Certainty::exact;
        return proof.lower > bar ? proof.lower : proof.upper;
    }

    int test_early(const Board& board, int bar, int empties) {
        const std::uint64_t key = board.key();
        tables_.endgame.prefetch(key);
        effort_.count_node();
        if (effort_.must_stop()) return 0;
        if (const int ceiling = stability_ceiling<Cpu>(board, bar, empties); ceiling < bar) return ceiling;
        const Bitboard moves = Cpu::moves(board);
        if (!moves)
            return Cpu::moves(board.after_pass()) ? -test(board.after_pass(), -bar, empties)
                                                  : board.final_score();

        Proof proof = tables_.endgame.find(key).value_or(Proof{});
        if (const auto score = answer_of(proof, bar)) return *score;
        if (certainty_ != Certainty::exact && empties >= guessed_from)
            if (const auto score = probable_cutoff(board, bar, empties)) {
                ++guesses_;
                return *score;
            }
        const std::uint64_t guesses_before = guesses_;
        const int score = test_moves(board, moves, proof.move, bar, empties);
        if (effort_.stopped()) return 0;

        // What was found without a guess need not be found again by a surer search.
        const Certainty certainty = guesses_ == guesses_before ? Certainty::exact : certainty_;
        if (proof.certainty < certainty) proof = {.move = proof.move};
        (score > bar ? proof.lower : proof.upper) = static_cast<std::int8_t>(score);
        if (proof.lower > proof.upper)
            (score > bar ? proof.upper : proof.lower) = static_cast<std::int8_t>(score);
        proof.certainty = certainty;
        proof.depth = empties + tables_.age;
        tables_.endgame.store(key, proof);
        return score;
    }

    // ProbCut, with the solved score in the place of a deep search's.
    std::optional<int> probable_cutoff(const Board& board, int bar, int empties) {
        const int margin = errors_[empties] * deviations[static_cast<int>(certainty_)] / 100;
        const int standing = midgame_.evaluate(board);
        const bool high = standing > bar * one_disc;
        const int far = bar * one_disc + (high ? margin : -margin);
        if (std::abs(far) >= highest_estimate) return std::nullopt;
        if ((midgame_.search(board, standing, probe_depth(empties), far - 1, far) >= far) != high)
            return std::nullopt;
        return high ? bar + 1 : bar - 1;
    }

    // `best_square` comes in as the table's move, and goes out as the one to remember.
    int test_moves(const Board& board, Bitboard moves, Square& best_square, int bar, int empties) {
        int best = below_any_margin;
        const auto refutes = [&](Square square, int score) {
            if (score > bar || best_square == Square::none) best_square = square;
            best = std::max(best, score);
            return score > bar || effort_.stopped();
        };
        // The remembered move usually settles it, which saves ordering the rest.
        if (const Square known = best_square; known != Square::none && (moves & bit(known))) {
            if (refutes(known, -test(board.after(known, Cpu::turned_by(board, known)), -bar, empties - 1)))
                return best;
            moves ^= bit(known);
        }
        if (empties >= children_probed_from) {
            for (const Square square : Each{moves})
                tables_.endgame.prefetch(board.after(square, Cpu::turned_by(board, square)).key());
            for (const Square square : Each{moves}) {
                const auto child =
                    tables_.endgame.find(board.after(square, Cpu::turned_by(board, square)).key());
                const auto score = child ? answer_of(*child, -bar) : std::nullopt;
                if (score && refutes(square, -*score)) return best;
                if (score) moves ^= bit(square);
            }
        }
        MoveList list;
        for (const Square square : Each{moves}) {
            const Board next = board.after(square, Cpu::turned_by(board, square));
            list.add(square, next, moves & (moves - 1) ? promise(next, bar, empties) : 0);
        }
        list.try_each(tables_.shared && empties >= divided_from ? &tables_.claims : nullptr,
                      best == below_any_margin, [&](const MoveList::Move& move) {
                          return refutes(move.square, -test(move.result(), -bar, empties - 1));
                      });
        return best;
    }

    // Of the moves that look good enough, the one that leaves the fewest replies has the smallest tree.
    int promise(const Board& next, int bar, int empties) {
        constexpr int hopeless = 10 * one_disc;
        int lead = -midgame_.evaluate(next) - bar * one_disc;
        if (empties >= searched_from && lead > -hopeless) {
            const int standing = -lead - bar * one_disc;
            lead = -midgame_.search(next, standing, (empties - searched_from) / empties_per_ply + 1,
                                    -bar * one_disc - 2 * hopeless, -bar * one_disc + hopeless) -
                   bar * one_disc;
        }
        const Bitboard replies = Cpu::moves(next);
        return lead - reply_cost * (count(replies) + count(replies & corners));
    }

    Midgame<Cpu, Judge>& midgame_;
    Tables& tables_;
    Effort& effort_;
    LateEndgame<Cpu> late_;
    std::array<int, square_count> errors_{};  // of a probe, by empty squares
    Certainty certainty_ = Certainty::exact;
    std::uint64_t guesses_ = 0;  // how often ProbCut has been trusted, at first or second hand
};

}  // namespace qiguan::othello
