#include <algorithm>
#include <cmath>
#include <memory>

#include "games/othello/engine/engines.h"
#include "games/othello/engine/iterative_deepening.h"
#include "games/othello/engine/searcher_for.h"
#include "games/othello/network/network.h"

namespace qiguan::othello {
namespace {

// Occasional mistakes, like a person's, space the levels more evenly than constant small ones.
constexpr Levels pattern_levels{{
    {1, 1'000, 55, 1},
    {1, 1'000, 17, 0.9},
    {1, 1'000, 14, 0.52},
    {1, 1'000, 12, 0.3},
    {2, 2'000, 10, 0.195},
    {3, 5'000, 8, 0.13},
    {square_count, 1'200, 7, 0.08},
    {square_count, 6'000, 5, 0.03},
    {square_count, 40'000, 0},
    {square_count, 300'000, 0},
}};

template <class Cpu>
struct PatternEvaluator {
    static constexpr int static_deviations = 54;

    int evaluate(const Board& board) const {
        return Cpu::template call<&Network::evaluate<Cpu>>(network, board);
    }

    // Fitted to what `build/train/othello errors` prints. Errors grow towards the end of the game, and each
    // doubling of the depth adds about as much variance as the last.
    static int error(int empties, int shallow, int deep) {
        constexpr int at_the_end = 530;
        constexpr int per_empty = 7;
        constexpr int least = 190;
        constexpr double base_variance = 0.2;
        constexpr double variance_per_doubling = 0.42;
        constexpr double depth_of_evaluation = 0.43;
        const double doublings = std::log2((deep + depth_of_evaluation) / (shallow + depth_of_evaluation));
        return std::max(at_the_end - per_empty * empties, least) *
               std::sqrt(base_variance + variance_per_doubling * doublings);
    }

    const Network* network;
};

Result<std::unique_ptr<Searcher>> built_in_searcher(Tables& tables, NodeCounter& counter) {
    const auto& network = built_in_network();
    if (!network) return network.failure();
    return pattern_searcher(**network, search::best_simd(), tables, counter);
}

}  // namespace

std::unique_ptr<Searcher> pattern_searcher(const Network& network, search::Simd simd, Tables& tables,
                                           NodeCounter& counter) {
    return search::with_cpu<search::Avx512>(simd, [&]<class Cpu>(Cpu) -> std::unique_ptr<Searcher> {
        using Evaluator = PatternEvaluator<Kernels<Cpu>>;
        return std::make_unique<SearcherFor<Kernels<Cpu>, Evaluator>>(Evaluator{&network}, tables, counter);
    });
}

EngineKind pattern_engine() {
    return {"pattern", msg("engine|pattern"),
            msg("The strongest: knows the worth of shapes from its own games, and solves the ending."),
            [](const Options&) { return search_engine(pattern_levels, built_in_searcher); }};
}

}  // namespace qiguan::othello
