// What the searches of all three modes are asked, and how their answer becomes an Analysis.
#pragma once

#include <optional>
#include <vector>

#include "core/game/engine.h"
#include "games/junqi/rules/state.h"
#include "search/limiter.h"

namespace qiguan::junqi {

struct Candidate {
    Move move = no_move;
    float lead = 0;           // in points; only an upper bound for a move that was not asked for
    std::optional<int> mate;  // as in Score
    std::vector<Move> replies;
};

struct Ranking {
    std::vector<Candidate> candidates;  // the best first
    int depth = 0;
    std::uint64_t nodes = 0;
    int steady_iterations = 0;  // that have not changed the best move

    void sort();
    // Takes the place of this ranking, one ply deeper.
    void deepen(Ranking deeper);
};

struct Task {
    const State& state;
    search::Limiter& limiter;
    std::size_t lines = 1;  // how many of the best moves need a true score
    Move also_score = no_move;
    int threads = 1;
    std::uint64_t seed = 0;
    std::optional<std::uint64_t> nodes;  // about as many as the budget will allow
    const Progress& progress;

    // Every legal move, in an order that the seed decides, so that ties are broken differently each game.
    Ranking unranked() const;
    // Against the clock it stops early when the choice is clear.
    bool may_deepen(const Ranking& ranking) const;
    void report(const Ranking& ranking) const;
    Analysis analysis_of(const Ranking& ranking) const;
};

}  // namespace qiguan::junqi
