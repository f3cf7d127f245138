#include "games/othello/train/self_play.h"

#include <fmt/format.h>

#include <cmath>
#include <cstddef>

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

struct BestMove {
    Square move = Square::none;
    int score = -infinite_score;
};

BestMove best_move_of(Searcher& searcher, const Board& board, int depth, bool solving, int guess) {
    struct Move : Child {
        Square square;
    };
    MoveList<Move> list;
    for (const Square square : Each{board.moves()}) {
        const Board next = board.after(square);
        list.add({{next.own, next.enemy}, square},
                 -searcher.search(next, 0, -infinite_score, infinite_score));
    }
    BestMove best;
    while (const Move* move = list.next()) {
        const Board next = move->board();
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

}  // namespace

std::vector<Sample> SelfPlay::play(Searcher& searcher, Random& random) const {
    const int random_plies = 2 + random.below(most_random_opening_plies - 1);
    std::vector<Sample> game;
    int guess = 0;
    for (Board board = first_board; board.moves();) {
        const BestMove best =
            best_move_of(searcher, board, depth, count(board.empty()) <= solved_from, guess);
        const bool plays_randomly =
            std::ssize(game) < random_plies ||
            random.fraction() < (best.score > 0 ? random_chance_ahead : random_chance_behind);
        const Square move = plays_randomly ? random_move(board, random) : best.move;
        game.push_back({board, static_cast<float>(best.score) / one_disc, move, move != best.move});
        board = board.after(move);
        guess = board.moves() ? -best.score : best.score;
        if (!board.moves()) board = board.after_pass();
    }
    return game;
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

void blend_margins(std::span<Sample> game, float lambda) {
    for (std::size_t ply = game.size(); ply-- > 1;) {
        Sample& sample = game[ply - 1];
        const bool passed = sample.board.after(sample.move) != game[ply].board;
        if (!sample.is_random)
            sample.margin = std::lerp(sample.margin, passed ? game[ply].margin : -game[ply].margin, lambda);
    }
}

std::string write_game(std::span<const Sample> game) {
    std::string line;
    for (const Sample& sample : game)
        line += fmt::format("{}:{}{} ", std::lround(sample.margin * one_disc), square_name(sample.move),
                            sample.is_random ? "?" : "");
    return line + '\n';
}

Result<std::vector<Sample>> read_game(std::string_view line) {
    std::vector<Sample> game;
    Board board = first_board;
    for (const std::string_view word : split_words(line)) {
        if (!board.moves()) board = board.after_pass();
        const bool is_random = word.ends_with('?');
        const auto score = parse_int(word.substr(0, word.find(':')));
        const auto move = parse_square(word.substr(0, word.size() - is_random).substr(word.find(':') + 1));
        if (!score || !move || !(board.moves() & bit(*move)))
            return train::error("\"{}\" is not a score and a legal move", word);
        game.push_back({board, static_cast<float>(*score) / one_disc, *move, is_random});
        board = board.after(*move);
    }
    return game;
}

}  // namespace qiguan::othello
