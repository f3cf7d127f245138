// The request and the root move list that the searches of all three modes share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/game/engine.h"
#include "games/junqi/two/network/network.h"
#include "games/junqi/two/rules/state.h"
#include "search/limiter.h"

namespace qiguan::junqi {

struct RootMove {
    Move move = no_move;
    float lead = 0;           // in points; only an upper bound unless the request needs its exact score
    std::optional<int> mate;  // as in Score
    std::vector<Move> replies;
};

struct RootMoves {
    std::vector<RootMove> moves;  // the best first
    int depth = 0;
    std::uint64_t nodes = 0;
    int stable_iterations = 0;  // in a row with the same best move

    void sort();
    // Replaces this list with that of the next iteration.
    void deepen(RootMoves deeper);
};

struct SearchRequest {
    const State& state;
    const Network& network;
    search::Limiter& limiter;
    std::size_t lines = 1;  // MultiPV: how many of the best moves need an exact score
    Move also_score = no_move;
    int threads = 1;
    std::uint64_t seed = 0;
    std::optional<std::uint64_t> nodes;  // an estimate of how many the limits allow
    float contempt = 0;
    const Progress& progress;

    // Every legal move, in an order that the seed decides, so that ties are broken differently each game.
    RootMoves shuffled_moves() const;
    // Under a time limit, it stops early when the best move is stable or the game is decided.
    bool may_deepen(const RootMoves& root_moves) const;
    void report(const RootMoves& root_moves) const;
    Analysis analysis_of(const RootMoves& root_moves) const;
};

}  // namespace qiguan::junqi
