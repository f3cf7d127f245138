// Reads the top of a search tree: which move to play, which need more visits, and the lines to report.
#pragma once

#include <vector>

#include "core/game/engine.h"
#include "games/go/engine/pass_policy.h"
#include "games/go/engine/search_params.h"
#include "games/go/engine/tree.h"

namespace qiguan::go {

// A snapshot, taken while the search goes on.
class Root {
public:
    // `forced` counts the visits that a move owes to being neglected, which say nothing for it.
    Root(const Tree& tree, const Position& position, const SearchLimits& limits, const Temper& temper,
         const Ownership& ownership, const PerVertex<float>& forced, std::uint64_t visits);

    // The best first.
    const std::vector<Node*>& ranked() const { return ranked_; }
    bool is_idle(Vertex move) const { return outlook_.is_idle(move); }

    // The best move; but if that gains nothing and another is about as good, one that does, or else a pass.
    Node& choice() const;
    // Moves whose scores are needed, and that the search left alone would visit too seldom.
    std::vector<Node*> neglected() const;
    Analysis analysis(const Node& chosen) const;

private:
    void promote_surest();
    bool is_hopeless(const Node& best) const;
    // Null if every move is idle.
    Node* best_useful() const;
    PrincipalVariation line_from(const Node& first) const;

    const Tree& tree_;
    const Position& position_;
    const Temper& temper_;
    const Ownership& ownership_;
    std::uint64_t visits_;
    Outlook outlook_;
    std::vector<Node*> ranked_;
    std::size_t lines_;
    Node* pass_;
    Node* asked_;  // SearchLimits::also_score, or null
};

}  // namespace qiguan::go
