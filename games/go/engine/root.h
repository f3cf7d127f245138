// Interprets the root of a search tree: the move to play, the moves that need more visits, and the lines to
// report.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/game/engine.h"
#include "games/go/engine/pass_policy.h"
#include "games/go/engine/search_params.h"
#include "games/go/engine/tree.h"

namespace qiguan::go {

// A snapshot, taken while the search goes on.
class RootView {
public:
    // `forced` counts the visits that each move was given through `under_visited`. The ranking discounts
    // them.
    RootView(const Tree& tree, const Position& position, const SearchLimits& limits,
             const SearchParams& params, const Ownership& ownership, const PerVertex<float>& forced,
             std::uint64_t visits);

    // The best first.
    const std::vector<Node*>& ranked() const { return ranked_; }
    bool is_pointless(Vertex move) const { return pass_policy_.is_pointless(move); }

    // The best move. If that is pointless, then a useful move or a pass that is about as good.
    Node& choice() const;
    // Moves whose scores are needed but which the search would visit too seldom on its own.
    std::vector<Node*> under_visited() const;
    // SearchLimits::also_score, or null.
    Node* asked() const { return asked_; }
    Analysis analysis(const Node& chosen) const;

private:
    void promote_best_lcb();
    bool is_hopeless(const Node& best) const;
    // Null if every move is pointless.
    Node* best_useful() const;
    PrincipalVariation line_from(const Node& first) const;

    const Tree& tree_;
    const Position& position_;
    const SearchParams& params_;
    const Ownership& ownership_;
    std::uint64_t visits_;
    PassPolicy pass_policy_;
    std::vector<Node*> ranked_;
    std::size_t lines_;
    Node* pass_;
    Node* asked_;
};

}  // namespace qiguan::go
