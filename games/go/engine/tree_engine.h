// What the engines that search a tree have in common: the phases of a game, the tree that outlives a move,
// and the threads that grow it.
#pragma once

#include "core/base/random.h"
#include "core/game/engine.h"
#include "games/go/engine/root.h"
#include "games/go/engine/search.h"
#include "search/helper_threads.h"
#include "search/limiter.h"

namespace qiguan::go {

// As a float counts no further than twice this.
inline constexpr int most_visits = 8'000'000;

// With the thinking side to move.
struct Question {
    const Position& position;
    const SearchLimits& limits;
    const std::stop_token& stop;
    const Progress& progress;

    search::Limiter limiter(int visits) const;
    // A count of visits must give the same answer whatever was searched before.
    bool may_reuse() const { return !limits.level && !limits.nodes; }
};

class TreeEngine : public Engine {
public:
    Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& limits, std::stop_token stop,
                           const Progress& progress) override;

protected:
    explicit TreeEngine(const Temper& temper) : temper_(temper) {}

    virtual Analysis search(const Question& question) = 0;
    // For the dead stones. It is told no level, time or seed, so that it never disputes its own proposal.
    virtual Ownership survey(const Position& position, const std::stop_token& stop) = 0;

    // The lead that the last tree's values were measured against, if they may be of use now.
    std::optional<float> last_goal(const Question& question) const;
    // Starts a tree for the position, with what the last one knew of it.
    Tree& plant(const Question& question, const Priors& root_moves, float goal);
    // Searches until the limiter says stop. `judge_for(number)` makes the judge of a further thread.
    template <Judge Type, class MakeJudge>
    Root grow(const Question& question, search::Limiter& limiter, Random& random, Type& judge,
              const MakeJudge& judge_for);

private:
    const Node* node_for(const Board& target) const;

    Temper temper_;
    // The last search.
    std::unique_ptr<Tree> tree_;
    Diagram start_;
    Rules rules_;
    float goal_ = 0;
};

template <Judge Type, class MakeJudge>
Root TreeEngine::grow(const Question& question, search::Limiter& limiter, Random& random, Type& judge,
                      const MakeJudge& judge_for) {
    std::atomic<std::uint64_t> visits = 0;
    const auto visit = [&](Type& own_judge, Node* first) {
        simulate(*tree_, question.position.board(), own_judge, first);
        visits.fetch_add(1, std::memory_order_relaxed);
    };
    PerVertex<float> forced{};
    const auto look = [&] {
        return Root(*tree_, question.position, question.limits, temper_, judge.ownership(), forced, visits);
    };
    {
        const search::HelperThreads helpers(question.limits.threads,
                                            [&](const std::stop_token& done, int number) {
                                                Type own_judge = judge_for(number);
                                                while (!done.stop_requested()) visit(own_judge, nullptr);
                                            });
        do {
            const Root root = look();
            if (question.progress && limiter.time_to_report())
                question.progress(root.analysis(root.choice()));
            // Every other visit goes to a neglected move, while there are any.
            const std::vector<Node*> neglected = root.neglected();
            for (int turn = 0; turn < temper_.batch && !limiter.spent(visits, temper_.visits_unclocked);
                 ++turn) {
                Node* first = turn % 2 == 0 || neglected.empty() ? nullptr : random.pick(neglected);
                if (first) ++forced[first->move()];
                visit(judge, first);
            }
        } while (limiter.may_deepen(static_cast<int>(visits / temper_.visits_per_depth) + 1, visits) &&
                 (temper_.learns_when_full || !tree_->is_full()));
    }
    return look();
}

}  // namespace qiguan::go
