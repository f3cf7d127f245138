#include "games/othello/train/self_play.h"

#include <cmath>

#include "games/othello/engine/move_list.h"

namespace qiguan::othello {
namespace {

constexpr int most_random_opening_plies = 12;
// Random moves fill the games with the odd positions that a search meets. The side that is ahead makes most
// of them, which keeps the games close.
constexpr double slip_chance_ahead = 0.14;
constexpr double slip_chance_behind = 0.03;
// How much of a position's label comes from the later course of the game, and not from its own search.
constexpr float hindsight = 0.7F;

struct Verdict {
    Square move = Square::none;
    int score = -beyond_any_score;
};

Verdict judge_moves(Searcher& searcher, const Board& board, int depth, bool solving, int guess) {
    MoveList list;
    for (const Square square : Each{board.moves()}) {
        const Board next = board.after(square);
        list.add(square, next, -searcher.search(next, 0, -beyond_any_score, beyond_any_score));
    }
    Verdict best;
    while (const MoveList::Move* move = list.next()) {
        const Board next = move->result();
        const bool first = best.move == Square::none;
        int score = best.score;
        if (solving)
            score = -one_disc * searcher.solve(next, -square_count - 1, -score / one_disc,
                                               -(first ? guess : score) / one_disc, Certainty::exact);
        else if (first || -searcher.search(next, depth - 1, -score - 1, -score) > score)
            score = -searcher.search(next, depth - 1, -beyond_any_score, -score);
        if (score > best.score) best = {move->square, score};
    }
    return best;
}

Square random_move(const Board& board, Random& random) {
    Each move{board.moves()};
    for (int skipped = random.below(count(move.squares)); skipped > 0; --skipped) ++move;
    return *move;
}

struct SelfPlayGame {
    // Plays on from the board, and returns its label.
    float play(const Board& board, int guess) {
        if (!board.moves())
            return board.after_pass().moves() ? -play(board.after_pass(), -guess) : board.final_score();
        const int empties = count(board.empty());
        const bool solving = empties <= rules.solved_from;
        const Verdict best = judge_moves(searcher, board, rules.depth, solving, guess);
        const bool slips = empties > random_above ||
                           random.fraction() < (best.score > 0 ? slip_chance_ahead : slip_chance_behind);
        const Square move = slips ? random_move(board, random) : best.move;
        const float later = -play(board.after(move), -best.score);
        const float searched = static_cast<float>(best.score) / one_disc;
        const float label = solving || move != best.move ? searched : std::lerp(searched, later, hindsight);
        samples.push_back({board, label});
        return label;
    }

    const SelfPlay& rules;
    Searcher& searcher;
    Random& random;
    std::vector<Sample>& samples;
    int random_above;  // empty squares
};

}  // namespace

void SelfPlay::play(Searcher& searcher, Random& random, std::vector<Sample>& samples) const {
    const int random_plies = 2 + random.below(most_random_opening_plies - 1);
    SelfPlayGame{*this, searcher, random, samples, count(first_board.empty()) - random_plies}.play(
        first_board, 0);
}

}  // namespace qiguan::othello
