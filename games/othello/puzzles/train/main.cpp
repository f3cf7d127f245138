// Mines Othello endings that have one winning move from tournament games. See docs/dev/puzzles.md.
#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "games/othello/engine/engines.h"
#include "games/othello/game.h"
#include "games/othello/othello.h"
#include "games/othello/rules/notation.h"
#include "train/puzzle_mining.h"

namespace qiguan::othello {
namespace {

constexpr int fewest_empties = 4;
constexpr int most_empties = 16;
constexpr int played_out_empties = 7;  // a shorter ending is played to the last move
constexpr int most_solver_moves = 3;   // in a longer one
constexpr int fewest_choices = 3;
constexpr int puzzles_per_length = 95;

Position position_after(Position position, Square square) {
    position.play(square);
    if (position.must_pass()) position.pass();
    return position;
}

// The empty squares that hang together with this one.
Bitboard empty_region(const Board& board, Square square) {
    Bitboard region = bit(square);
    while (region != (around(region) & board.empty())) region = around(region) & board.empty();
    return region;
}

class OthelloMiner {
public:
    Result<void> mine(const std::string& path) {
        return train::visit_records(kind(), path, [this](const Record& record) {
            mine_game(record);
            return !printer_.is_full();
        });
    }

private:
    static std::map<std::string, int> quotas() {
        std::map<std::string, int> quotas;
        for (int empties = fewest_empties; empties <= most_empties; ++empties)
            quotas[std::to_string(empties)] = puzzles_per_length;
        return quotas;
    }

    // A game gives one puzzle at most: a position of its own if it can, or else one a move away.
    void mine_game(const Record& record) {
        if (!record.setup.position.empty()) return;
        std::vector<Position> ending;
        Position position;
        for (const std::string& action : train::main_line_actions(record)) {
            const auto square = parse_square(action);
            if (!square) return;
            position = position_after(position, *square);
            if (count(position.board.empty()) <= most_empties + 1) ending.push_back(position);
        }
        random_.shuffle(ending);
        const std::string credit = train::game_credit(record);
        for (const Position& played : ending)
            if (offer(played, "game " + credit)) return;
        for (const Position& played : ending)
            for (const Square square : Each{played.board.moves()})
                if (offer(position_after(played, square), "variation " + credit)) return;
    }

    // The exact margin of a move, if it lies strictly between the bounds.
    int margin_of(const Board& board, Square square, int alpha = -square_count, int beta = square_count) {
        return -searcher_->solve(board.after(square), -beta, -alpha, 0, Selectivity::exact);
    }

    Square best_move(const Board& board) {
        Square best = Square::none;
        int highest = -square_count - 1;
        for (const Square square : Each{board.moves()})
            if (const int margin = margin_of(board, square); margin > highest) {
                highest = margin;
                best = square;
            }
        return best;
    }

    std::optional<Square> only_win(const Board& board) {
        std::optional<Square> found;
        for (const Square square : Each{board.moves()}) {
            if (margin_of(board, square, 0, 2) <= 0) continue;
            if (found) return std::nullopt;
            found = square;
        }
        return found;
    }

    // It goes on while the solver has only one way to win.
    std::vector<Square> solution_of(Position position) {
        const Color solver = position.turn;
        const bool plays_out = count(position.board.empty()) <= played_out_empties;
        std::vector<Square> line;
        std::size_t length = 0;
        for (int moves = 0; !position.is_over() && (plays_out || moves < most_solver_moves);) {
            const bool is_solvers = position.turn == solver;
            if (is_solvers && !plays_out && !only_win(position.board)) break;
            line.push_back(best_move(position.board));
            position = position_after(position, line.back());
            if (!is_solvers) continue;
            length = line.size();
            ++moves;
        }
        line.resize(length);
        return line;
    }

    // The ideas that the first move shows. A move that shows none makes no puzzle.
    std::vector<std::string> themes_of(const Position& position, Square square) {
        const Board& board = position.board;
        const Board after = board.after(square);
        const Bitboard region = empty_region(board, square);
        std::vector<std::string> themes;
        const std::string motif = kind().coach.aim(OthelloGame(position), {{square_name(square)}}).motif;
        if (motif == "corner" || motif == "wedge") themes.push_back(motif);
        if (!after.moves()) themes.emplace_back("forced-pass");
        if (after.moves() & corners & ~board.after_pass().moves()) themes.emplace_back("corner-sacrifice");
        if ((board.moves() & corners) && !(bit(square) & corners)) themes.emplace_back("corner-can-wait");
        if (region != board.empty() && count(region) % 2 == 1) themes.emplace_back("parity");
        if (after.moves() && count(region) == 2 && !(after.moves() & region)) themes.emplace_back("swindle");
        return themes;
    }

    bool offer(const Position& position, const std::string& source) {
        const Board& board = position.board;
        const int empties = count(board.empty());
        const int choices = count(board.moves());
        if (choices < fewest_choices || !printer_.wants(std::to_string(empties))) return false;
        const auto win = only_win(board);
        if (!win) return false;
        Puzzle puzzle{.themes = themes_of(position, *win), .goal = "win", .source = source};
        if (puzzle.themes.empty()) return false;
        // Each rule of thumb that points elsewhere makes it harder.
        int greedier = 0;
        int tighter = 0;
        for (const Square square : Each{board.moves()}) {
            greedier += count(board.flips(square)) > count(board.flips(*win)) ? 1 : 0;
            tighter += count(board.after(square).moves()) < count(board.after(*win).moves()) ? 1 : 0;
        }
        const auto has = [&](const char* theme) { return std::ranges::count(puzzle.themes, theme) > 0; };
        puzzle.rating = 520 + 85 * (empties - fewest_empties) + 35 * (choices - fewest_choices) +
                        30 * std::min(greedier, 3) + 60 * std::min(tighter, 3) + (has("corner") ? 0 : 100) +
                        (has("corner-sacrifice") ? 150 : 0) + (has("corner-can-wait") ? 100 : 0);
        for (const Square square : solution_of(position)) puzzle.solution.push_back(square_name(square));
        return printer_.print(std::to_string(empties), puzzle, OthelloGame(position),
                              std::to_string(board.empty()) + square_name(*win));
    }

    static constexpr std::size_t table_megabytes = 16;

    Tables tables_{table_megabytes};
    NodeCounter counter_;
    std::unique_ptr<Searcher> searcher_ = classic_searcher(tables_, counter_);
    Random random_{1};
    train::PuzzlePrinter printer_{quotas()};
};

}  // namespace
}  // namespace qiguan::othello

int main(int count, char** words) {
    qiguan::othello::OthelloMiner miner;
    return qiguan::train::mine_files({words, words + count},
                                     [&](const std::string& path) { return miner.mine(path); });
}
