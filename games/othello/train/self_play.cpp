#include "games/othello/train/self_play.h"

#include <fmt/format.h>

#include <cmath>
#include <ranges>

#include "core/base/text.h"
#include "games/othello/engine/move_list.h"
#include "games/othello/rules/notation.h"
#include "train/trainer.h"

namespace qiguan::othello {
namespace {

constexpr int most_random_opening_plies = 12;
// Random moves give the games the odd positions that a search meets. The side that is ahead makes most of
// them, which keeps the games close.
constexpr double random_chance_ahead = 0.14;
constexpr double random_chance_behind = 0.03;
// TD(lambda): how much of a label comes from the later course of the game, rather than from the position's
// own search.
constexpr float td_lambda = 0.7F;

struct BestMove {
    Square move = Square::none;
    int score = -infinite_score;
};

BestMove best_move_of(Searcher& searcher, const Board& board, int depth, bool solving, int guess) {
    MoveList list;
    for (const Square square : Each{board.moves()}) {
        const Board next = board.after(square);
        list.add(square, next, -searcher.search(next, 0, -infinite_score, infinite_score));
    }
    BestMove best;
    while (const MoveList::Move* move = list.next()) {
        const Board next = move->result();
        const bool first = best.move == Square::none;
        int score = best.score;
        if (solving)
            score = -one_disc * searcher.solve(next, -square_count - 1, -score / one_disc,
                                               -(first ? guess : score) / one_disc, Selectivity::exact);
        else if (first || -searcher.search(next, depth - 1, -score - 1, -score) > score)
            score = -searcher.search(next, depth - 1, -infinite_score, -score);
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
        const BestMove best = best_move_of(searcher, board, rules.depth, solving, guess);
        const bool plays_randomly =
            empties > random_above ||
            random.fraction() < (best.score > 0 ? random_chance_ahead : random_chance_behind);
        const Square move = plays_randomly ? random_move(board, random) : best.move;
        const float later = -play(board.after(move), -best.score);
        const float searched = static_cast<float>(best.score) / one_disc;
        const float label = solving || move != best.move ? searched : std::lerp(searched, later, td_lambda);
        samples.push_back({board, label, move});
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

int SelfPlay::margin_against(Searcher& mover, Searcher& opponent, const Board& board) const {
    if (!board.moves())
        return board.after_pass().moves() ? -margin_against(opponent, mover, board.after_pass())
                                          : board.final_score();
    const bool solving = count(board.empty()) <= solved_from;
    const BestMove best = best_move_of(mover, board, depth, solving, 0);
    return solving ? best.score / one_disc : -margin_against(opponent, mover, board.after(best.move));
}

Board random_opening(Random& random) {
    constexpr int plies = 8;
    Board board = first_board;
    for (int ply = 0; ply < plies && board.moves(); ++ply) board = board.after(random_move(board, random));
    return board;
}

std::string write_game(std::span<const Sample> last_first) {
    std::string line;
    for (const Sample& sample : std::views::reverse(last_first))
        line += fmt::format("{}:{} ", std::lround(sample.margin * one_disc), square_name(sample.move));
    return line + '\n';
}

Result<void> add_samples(std::vector<Sample>& samples, std::string_view line) {
    Board board = first_board;
    for (const std::string_view word : split_words(line)) {
        if (!board.moves()) board = board.after_pass();
        const auto label = parse_int(word.substr(0, word.find(':')));
        const auto move = parse_square(word.substr(word.find(':') + 1));
        if (!label || !move || !(board.moves() & bit(*move)))
            return train::error("\"{}\" is not a label and a legal move", word);
        samples.push_back({board, static_cast<float>(*label) / one_disc, *move});
        board = board.after(*move);
    }
    return {};
}

}  // namespace qiguan::othello
