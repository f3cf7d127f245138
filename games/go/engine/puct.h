// Judges a leaf by asking a network, and chooses among moves by PUCT: the policy says where to look first,
// and the values take over as the visits grow.
#pragma once

#include "core/base/random.h"
#include "games/go/engine/nn_cache.h"
#include "games/go/engine/ownership.h"
#include "games/go/engine/search.h"
#include "games/go/network/evaluator.h"

namespace qiguan::go {

class NetJudge {
public:
    // Most leaves are never visited again, so their moves wait in the cache and take no room in the tree.
    static constexpr float visits_to_expand = 1;

    // The seed decides the symmetry in which each position is seen.
    NetJudge(const Network& network, OpinionCache& cache, const Position& root, std::uint64_t seed)
        : evaluator_(network), cache_(cache), root_(root), seed_(seed) {}

    // The whole opinion of the root, which no cache keeps.
    Opinion look_at_root();
    // Points matter most around this lead for Black, so that they still do when the game is decided.
    void aim_at(float goal) { goal_ = goal; }
    Verdict verdict_for(Stone colour, float wins, float lead) const;

    void suggest(const Board& board, const Path& path, Priors& priors);
    static Node& choose(const Node& parent, std::span<Node> children);
    Verdict evaluate(Board& board, const Tree& tree, const Path& path);

    const Ownership& ownership() const { return ownership_; }

private:
    // Follows the path to the board, and leaves its last moves in `trail_`.
    Situation situation_at(const Board& board, const Path& path);
    Digest digest_of(const Situation& situation);
    Opinion ask(const Situation& situation, std::uint64_t key);

    Evaluator evaluator_;
    Observer observer_;
    OpinionCache& cache_;
    const Position& root_;
    std::uint64_t seed_;
    float goal_ = 0;
    Trail trail_;
    Ownership ownership_;
};

}  // namespace qiguan::go
