// The playout leaf evaluator, which selects children by UCB1 with RAVE: a move is credited with every playout
// in which its side was the first to play that point.
#pragma once

#include <cstdint>
#include <span>

#include "games/go/engine/ownership.h"
#include "games/go/engine/playout.h"
#include "games/go/engine/priors.h"
#include "games/go/engine/search.h"
#include "games/go/rules/position.h"

namespace qiguan::go {

enum class Bandit : std::uint8_t { ucb1, ucb1_tuned };

// The komi to subtract from the area score of a playout that starts from `board`.
float komi_by_area(const Board& board, const Rules& rules);

class PlayoutEvaluator {
public:
    static constexpr float visits_to_expand = 4;

    // Dynamic komi: the search aims at a lead of `target_lead` points for Black, not at a bare win.
    PlayoutEvaluator(const Rules& rules, float target_lead, Bandit bandit, std::uint64_t seed)
        : rules_(rules), target_lead_(target_lead), bandit_(bandit), random_(seed) {}

    static void add_candidates(const Board& board, const Path& /*path*/, Priors& priors) {
        add_priors(board, priors);
    }
    Node& choose(const Node& parent, std::span<Node> children) const;
    Evaluation evaluate(Board& board, const Tree& tree, const Path& path);

    const Ownership& ownership() const { return ownership_; }

private:
    Rules rules_;
    float target_lead_;
    Bandit bandit_;
    Random random_;
    Ownership ownership_;
};

}  // namespace qiguan::go
