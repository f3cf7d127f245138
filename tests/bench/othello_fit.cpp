// Fits the weights of Othello's `classic` to games that it plays against itself, by least squares, and
// prints a new games/othello/engine/weights.h. Usage: othello_fit GAMES [SEED]
#include <fmt/core.h>

#include <cmath>
#include <vector>

#include "core/random.h"
#include "core/text.h"
#include "games/othello/engine/evaluation.h"
#include "games/othello/engine/midgame.h"

namespace qiguan::othello {
namespace {

constexpr int search_depth = 4;
constexpr int solved_from = 13;
constexpr int random_opening_plies = 6;
// Slips fill the games with the lopsided positions that a search meets.
constexpr double slip_chance = 0.06;
// How much of a position's label comes from the later course of the game, and not from its own search.
constexpr double hindsight = 0.8;
// Holds a weight that the games say little about near zero, and near its neighbours in phase.
constexpr double pull_to_zero = 5;
constexpr double pull_to_neighbour = 40;

constexpr int unknowns = feature_count * phase_count;

constexpr std::array<std::string_view, feature_count> feature_names{"having the move",
                                                                    "odd number of empty squares",
                                                                    "discs",
                                                                    "corners",
                                                                    "X squares by an empty corner",
                                                                    "X squares by a taken corner",
                                                                    "C squares by an empty corner",
                                                                    "C squares by a taken corner",
                                                                    "A squares",
                                                                    "B squares",
                                                                    "second ring",
                                                                    "corners of the centre",
                                                                    "very centre",
                                                                    "own moves",
                                                                    "enemy moves",
                                                                    "own moves that open no corner",
                                                                    "enemy moves that open no corner",
                                                                    "own corner moves",
                                                                    "enemy corner moves",
                                                                    "empty squares beside the enemy",
                                                                    "frontier discs",
                                                                    "stable discs",
                                                                    "gaps on an edge",
                                                                    "unbalanced edges"};

// The normal equations, with the right-hand side as a last column.
class Regression {
public:
    void add(const Board& board, double label) {
        const double phase = std::min<double>(count(board.empty()), 59.9) / empties_per_phase;
        const double past = phase - std::floor(phase);
        const Features features = features_of(board);
        std::vector<std::pair<int, double>> terms;
        for (int feature = 0; feature < feature_count; ++feature) {
            if (features[feature] == 0) continue;
            terms.emplace_back(feature * phase_count + static_cast<int>(phase),
                               features[feature] * (1 - past));
            terms.emplace_back(terms.back().first + 1, features[feature] * past);
        }
        for (const auto& [row, factor] : terms) {
            for (const auto& [column, value] : terms) rows_[row][column] += factor * value;
            rows_[row][unknowns] += factor * label;
        }
    }

    std::vector<double> solve() {
        for (int row = 0; row < unknowns; ++row) {
            rows_[row][row] += pull_to_zero;
            if (row % phase_count == 0) continue;
            for (const int one : {row - 1, row})
                for (const int two : {row - 1, row})
                    rows_[one][two] += one == two ? pull_to_neighbour : -pull_to_neighbour;
        }
        for (int pivot = 0; pivot < unknowns; ++pivot)
            for (int row = 0; row < unknowns; ++row) {
                const double factor = row == pivot ? 0 : rows_[row][pivot] / rows_[pivot][pivot];
                for (int column = pivot; column <= unknowns; ++column)
                    rows_[row][column] -= factor * rows_[pivot][column];
            }
        std::vector<double> weights(unknowns);
        for (int row = 0; row < unknowns; ++row) weights[row] = rows_[row][unknowns] / rows_[row][row];
        return weights;
    }

private:
    std::vector<std::array<double, unknowns + 1>> rows_{unknowns};
};

class SelfPlay {
public:
    explicit SelfPlay(std::uint64_t seed) : random_(seed) {}

    // Plays on from the board, adds each position to the regression, and returns this one's label.
    double play(const Board& board, Regression& regression) {
        if (!board.moves())
            return board.after_pass().moves() ? -play(board.after_pass(), regression)
                                              : board.final_score() * one_disc;
        const int empties = count(board.empty());
        const auto [best, score] = best_move(board, empties);
        std::vector<Square> moves;
        for (const Square square : Each{board.moves()}) moves.push_back(square);
        const bool slips =
            empties > count(first_board.empty()) - random_opening_plies || random_.fraction() < slip_chance;
        const double later = -play(board.after(slips ? random_.pick(moves) : best), regression);
        const double label = slips || empties <= solved_from ? score : std::lerp(score, later, hindsight);
        regression.add(board, label);
        return label;
    }

private:
    std::pair<Square, double> best_move(const Board& board, int empties) {
        Square best = Square::none;
        int highest = -beyond_any_score;
        for (const Square square : Each{board.moves()}) {
            const Board next = board.after(square);
            const int score =
                empties > solved_from
                    ? -midgame_.search(next, search_depth - 1, -beyond_any_score, -highest)
                    : -solver_.solve(next, -square_count - 1, -highest / one_disc, -highest / one_disc) *
                          one_disc;
            if (score > highest) best = square;
            highest = std::max(highest, score);
        }
        return {best, highest};
    }

    Random random_;
    Effort effort_;
    Midgame::Table midgame_table_{1};
    Solver::Table endgame_table_{1};
    Midgame midgame_{midgame_table_, effort_};
    Solver solver_{endgame_table_, midgame_, effort_};
};

void print_weights(const std::vector<double>& weights) {
    fmt::print(
        "{}",
        R"(// The weights of `classic`, in hundredths of a disc, as tests/bench/othello_fit.cpp printed them.
#pragma once

#include "games/othello/engine/evaluation.h"

namespace qiguan::othello {

// clang-format off
inline constexpr std::array<std::array<int, phase_count>, feature_count> weights{{
    //   0     10     20     30     40     50     60      empty squares
)");
    for (int feature = 0; feature < feature_count; ++feature) {
        for (int phase = 0; phase < phase_count; ++phase)
            fmt::print("{}{:5}", phase == 0 ? "    {" : ", ",
                       std::lround(weights[feature * phase_count + phase]));
        fmt::print("}},  // {}\n", feature_names[feature]);
    }
    fmt::print("{}", "}};\n// clang-format on\n\n}  // namespace qiguan::othello\n");
}

}  // namespace
}  // namespace qiguan::othello

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan;
    const int games = count > 1 ? parse_int(words[1]).value_or(0) : 0;
    const auto seed = count > 2 ? parse_unsigned(words[2]) : 1;
    if (games <= 0 || !seed || count > 3) {
        fmt::print(stderr, "Usage: othello_fit GAMES [SEED]\n");
        return 2;
    }
    othello::Regression regression;
    othello::SelfPlay self_play(*seed);
    for (int game = 0; game < games; ++game) self_play.play(othello::first_board, regression);
    othello::print_weights(regression.solve());
}
