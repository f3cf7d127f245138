// Fits the weights of Othello's `classic` to games that it plays against itself, by least squares, and
// prints a new games/othello/engine/weights.h. Usage: othello_fit GAMES [SEED]
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/base/text.h"
#include "games/othello/engine/engines.h"
#include "games/othello/engine/evaluation.h"
#include "games/othello/train/self_play.h"

namespace qiguan::othello {
namespace {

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
    constexpr float lambda = 0.7F;
    othello::Regression regression;
    Random random(*seed);
    othello::Tables tables(1);
    othello::NodeCounter counter;
    const auto searcher = othello::classic_searcher(tables, counter);
    for (int game = 0; game < games; ++game) {
        std::vector<othello::Sample> samples = othello::SelfPlay{}.play(*searcher, random);
        othello::blend_margins(samples, lambda);
        for (const othello::Sample& sample : samples)
            regression.add(sample.board, sample.margin * othello::one_disc);
    }
    othello::print_weights(regression.solve());
}
