// Judges a leaf by playing it out, and chooses among moves by UCB1 with RAVE: a move is credited with every
// playout in which its side was the first to play that point.
#pragma once

#include "games/go/engine/ownership.h"
#include "games/go/engine/playout.h"
#include "games/go/engine/priors.h"
#include "games/go/engine/search.h"
#include "games/go/rules/position.h"

namespace qiguan::go {

enum class Bandit : std::uint8_t { ucb1, ucb1_tuned };

// What a playout's area must make up for, seen from a board on which the playout begins.
float komi_by_area(const Board& board, const Rules& rules);

class PlayoutJudge {
public:
    static constexpr float visits_to_expand = 4;

    // The search strives for a lead of `goal` points for Black, rather than for a bare win.
    PlayoutJudge(const Rules& rules, float goal, Bandit bandit, std::uint64_t seed)
        : rules_(rules), goal_(goal), bandit_(bandit), random_(seed) {}

    static void suggest(const Board& board, const Path& /*path*/, Priors& priors) {
        add_priors(board, priors);
    }
    Node& choose(const Node& parent, std::span<Node> children) const;
    Verdict evaluate(Board& board, const Tree& tree, const Path& path);

    const Ownership& ownership() const { return ownership_; }

private:
    Rules rules_;
    float goal_;
    Bandit bandit_;
    Random random_;
    Ownership ownership_;
};

}  // namespace qiguan::go
