#include "games/othello/engine/pattern.h"

#include "games/othello/engine/iterative_deepening.h"
#include "games/othello/network/network.h"
#include "games/othello/network/pattern_searcher.h"

namespace qiguan::othello {
namespace {

// Levels that err now and then, as people do, lie closer together than levels that always err a little.
constexpr Levels pattern_levels{{
    {1, 1'000, 45, 1},
    {1, 1'000, 17, 0.85},
    {1, 1'000, 14, 0.48},
    {1, 1'000, 12, 0.24},
    {2, 2'000, 10, 0.13},
    {3, 5'000, 8, 0.08},
    {square_count, 1'400, 7, 0.06},
    {square_count, 8'000, 5, 0.025},
    {square_count, 40'000, 0},
    {square_count, 300'000, 0},
}};

Result<std::unique_ptr<Searcher>> built_in_searcher(Tables& tables, Effort& effort) {
    const auto& network = built_in_network();
    if (!network) return network.failure();
    return pattern_searcher(**network, search::best_simd(), tables, effort);
}

}  // namespace

EngineKind pattern_engine() {
    return {"pattern",
            msg("The strongest: knows the worth of shapes from its own games, and solves the ending."),
            [](const Options&) { return searching_player(pattern_levels, built_in_searcher); }};
}

}  // namespace qiguan::othello
