#include "games/othello/engine/pattern.h"

#include "games/othello/engine/player.h"
#include "games/othello/network/network.h"
#include "games/othello/network/pattern_searcher.h"

namespace qiguan::othello {
namespace {

constexpr Levels pattern_levels{{
    {1, 1'000, 30},
    {1, 1'000, 9},
    {1, 1'000, 4.8},
    {1, 1'000, 2.8},
    {2, 2'000, 1.9},
    {3, 5'000, 1.2},
    {4, 20'000, 0.7},
    {square_count, 3'000, 0},
    {square_count, 25'000, 0},
    {square_count, 250'000, 0},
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
