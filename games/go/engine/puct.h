// The network's leaf evaluator, which selects children by PUCT as AlphaZero and KataGo do.
#pragma once

#include <cstdint>
#include <span>

#include "core/base/random.h"
#include "games/go/engine/nn_cache.h"
#include "games/go/engine/ownership.h"
#include "games/go/engine/search.h"
#include "games/go/network/evaluator.h"

namespace qiguan::go {

class PuctEvaluator {
public:
    // Most leaves are visited only once, so their policy stays in the cache until a second visit expands
    // them.
    static constexpr float visits_to_expand = 1;

    // The seed decides the symmetry in which each position is seen.
    PuctEvaluator(const Network& network, NnCache& cache, const Position& root, std::uint64_t seed)
        : evaluator_(network), cache_(cache), root_(root), seed_(seed) {}

    // The full output for the root, which the cache does not hold.
    NetOutput evaluate_root();
    // Centres the dynamic score utility on this lead for Black, so that points still matter in a decided
    // game.
    void set_target_lead(float target_lead) { target_lead_ = target_lead; }
    Evaluation evaluation_for(Stone colour, float win_rate, float lead) const;

    void add_candidates(const Board& board, const Path& path, Priors& priors);
    static Node& choose(const Node& parent, std::span<Node> children);
    Evaluation evaluate(Board& board, const Tree& tree, const Path& path);

    const Ownership& ownership() const { return ownership_; }

private:
    // Replays `path` to find the superko bans and fill `recent_moves_`.
    SearchPosition position_at(const Board& board, const Path& path);
    CachedOutput cached_output(const SearchPosition& position);
    NetOutput run_network(const SearchPosition& position, std::uint64_t key);

    Evaluator evaluator_;
    FeatureEncoder encoder_;
    NnCache& cache_;
    const Position& root_;
    std::uint64_t seed_;
    float target_lead_ = 0;
    RecentMoves recent_moves_;
    Ownership ownership_;
};

}  // namespace qiguan::go
