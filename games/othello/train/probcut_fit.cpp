#include "games/othello/train/probcut_fit.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "games/othello/train/self_play.h"

namespace qiguan::othello {
namespace {

constexpr int deepest_measured = 10;
constexpr int most_empties_solved = 18;
constexpr int solved = deepest_measured + 1;  // as a depth
constexpr float widest_margin = 20;           // a search spends little time on games that are decided

constexpr std::array phases{12, 15, 18, 24, 32, 40, 48};
constexpr std::array<std::pair<int, int>, 14> depth_pairs{{{0, 1},
                                                           {0, 2},
                                                           {0, 3},
                                                           {0, 4},
                                                           {0, 6},
                                                           {0, 10},
                                                           {1, 3},
                                                           {2, 4},
                                                           {2, 6},
                                                           {4, 8},
                                                           {4, 10},
                                                           {0, solved},
                                                           {2, solved},
                                                           {4, solved}}};

using ScoresByDepth = std::array<double, solved + 1>;

ScoresByDepth scores_of(Searcher& searcher, const Board& board) {
    ScoresByDepth scores{};
    for (int depth = 0; depth <= deepest_measured; ++depth)
        scores[depth] = 1.0 * searcher.search(board, depth, -infinite_score, infinite_score) / one_disc;
    scores[solved] = count(board.empty()) > most_empties_solved
                         ? NAN
                         : searcher.solve(board, -square_count - 1, square_count + 1,
                                          std::lround(scores[deepest_measured]), Selectivity::exact);
    return scores;
}

Board board_with(int empties, Searcher& searcher, Random& random) {
    constexpr SelfPlay quick{.depth = 1, .solved_from = 4};
    for (;;)
        for (const Sample& sample : quick.play(searcher, random))
            if (count(sample.board.empty()) == empties && std::abs(sample.margin) < widest_margin)
                return sample.board;
}

}  // namespace

void print_errors(Searcher& searcher, int positions, Random& random) {
    fmt::print("empty");
    for (const auto& [shallow, deep] : depth_pairs)
        fmt::print("{:>7}", fmt::format("{}:{}", shallow, deep == solved ? "end" : std::to_string(deep)));
    for (const int empties : phases) {
        std::map<std::pair<int, int>, double> squares;
        for (int position = 0; position < positions; ++position) {
            const ScoresByDepth scores = scores_of(searcher, board_with(empties, searcher, random));
            for (const auto& pair : depth_pairs)
                squares[pair] += std::pow(scores[pair.first] - scores[pair.second], 2);
        }
        fmt::print("\n{:5}", empties);
        for (const auto& pair : depth_pairs)
            if (!std::isnan(squares[pair])) fmt::print("{:7.2f}", std::sqrt(squares[pair] / positions));
    }
    fmt::print("\n");
}

}  // namespace qiguan::othello
