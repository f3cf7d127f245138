// The base of both engines: it handles the counting phase, tree reuse between moves, and the search threads.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "core/base/random.h"
#include "core/game/engine.h"
#include "games/go/engine/root.h"
#include "games/go/engine/search.h"
#include "search/helper_threads.h"
#include "search/limiter.h"

namespace qiguan::go {

// Visits are floats, which stop counting at 2^24.
inline constexpr int most_visits = 8'000'000;

// A search limited by visits must be reproducible, so it cannot reuse an earlier tree.
inline bool may_reuse_tree(const SearchLimits& limits) {
    return !limits.level && !limits.nodes;
}

// The arguments of one search. The engine's side is to move.
struct SearchRequest {
    const Position& position;
    const SearchLimits& limits;
    const std::stop_token& stop;
    const Progress& progress;

    search::Limiter limiter(int visits) const;
};

class TreeEngine : public Engine {
public:
    Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& limits, std::stop_token stop,
                           const Progress& progress) override;

protected:
    explicit TreeEngine(const SearchParams& params) : params_(params) {}

    virtual Analysis search(const SearchRequest& request) = 0;
    // See SearchLimits::time_in_nodes.
    virtual double nominal_visits_per_second(const Board& board) const = 0;
    // For finding dead stones. It takes no level, time or seed, so that the engine never disputes its own
    // proposal.
    virtual Ownership estimate_ownership(const Position& position, const std::stop_token& stop) = 0;

    // The target lead of the previous search, if its tree may be reused.
    std::optional<float> last_target_lead(const SearchRequest& request) const;
    // Starts a tree for the position, reusing the previous one where possible.
    Tree& new_tree(const SearchRequest& request, const Priors& root_moves, float target_lead);
    // Searches until the limiter stops it. `make_evaluator(number)` makes the evaluator of each helper
    // thread.
    template <LeafEvaluator Leaves, class MakeEvaluator>
    RootView run_search(const SearchRequest& request, search::Limiter& limiter, Random& random,
                        Leaves& evaluator, const MakeEvaluator& make_evaluator);

private:
    const Node* node_for(const Board& target) const;
    bool needs_room() const { return params_.most_tree_bytes > 0 && tree_->is_full(); }
    // Replaces the tree with a larger or a pruned copy. No search may be running.
    void make_room();

    SearchParams params_;
    // The last search.
    std::unique_ptr<Tree> tree_;
    Diagram start_;
    Rules rules_;
    float target_lead_ = 0;
};

template <LeafEvaluator Leaves, class MakeEvaluator>
RootView TreeEngine::run_search(const SearchRequest& request, search::Limiter& limiter, Random& random,
                                Leaves& evaluator, const MakeEvaluator& make_evaluator) {
    std::atomic<std::uint64_t> visits = 0;
    const auto visit = [&](Leaves& own_evaluator, Node* first) {
        simulate(*tree_, request.position.board(), own_evaluator, first);
        visits.fetch_add(1, std::memory_order_relaxed);
    };
    PerVertex<float> forced{};
    const auto look = [&] {
        return RootView(*tree_, request.position, request.limits, params_, evaluator.ownership(), forced,
                        visits);
    };
    const auto may_go_on = [&] {
        return limiter.may_deepen(static_cast<int>(visits / params_.visits_per_depth) + 1, visits);
    };
    do {
        if (needs_room()) make_room();
        const search::HelperThreads helpers(request.limits.threads,
                                            [&](const std::stop_token& done, int number) {
                                                Leaves own_evaluator = make_evaluator(number);
                                                while (!done.stop_requested()) visit(own_evaluator, nullptr);
                                            });
        do {
            const RootView root = look();
            if (request.progress && limiter.time_to_report()) request.progress(root.analysis(root.choice()));
            // Every other visit goes to an under-visited move, while there are any.
            const std::vector<Node*> under_visited = root.under_visited();
            for (int turn = 0;
                 turn < params_.visits_per_batch && !limiter.spent(visits, params_.visits_per_clock_check);
                 ++turn) {
                Node* first = turn % 2 == 0 || under_visited.empty() ? nullptr : random.pick(under_visited);
                if (first) ++forced[first->move()];
                visit(evaluator, first);
            }
        } while (!needs_room() && may_go_on());
    } while (may_go_on());
    RootView root = look();
    Node* asked = root.asked();
    if (!asked || asked->visits > 0 || request.stop.stop_requested()) return root;
    // A large network may get a single visit, and a review must not grade a move that nothing has looked at.
    ++forced[asked->move()];
    visit(evaluator, asked);
    return look();
}

}  // namespace qiguan::go
