// One thread's root moves, ranked by iterative deepening and then by solving with less and less selectivity.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/game/engine.h"
#include "games/othello/engine/searcher.h"

namespace qiguan::othello {

class Root {
public:
    // Which moves need an exact score, rather than only an upper bound.
    struct Goal {
        int best = 1;
        Square also = Square::none;

        bool is_only_the_best() const { return best == 1 && also == Square::none; }
    };

    // Ranks the moves one ply deep, so that there is an answer at once. `random` orders equal moves.
    Root(const Board& board, Goal goal, Searcher& searcher, NodeCounter& counter, Random random);

    // Searches one ply deeper, or solves to the end once that is about as cheap. False if it was stopped.
    bool deepen();

    // Each selective solve counts as one ply.
    int depth() const { return solved() ? empties_ : depth_; }
    // How far the last round looked, which for any solve is to the end.
    int horizon() const { return selectivity_ ? empties_ : depth_; }
    // The percentage of a shallow search's errors that ProbCut's margin covered. Nothing once it is solved.
    std::optional<int> confidence() const;
    bool solved() const { return selectivity_ == Selectivity::exact; }
    bool solves_next() const { return next_round().has_value(); }
    // How many rounds in a row have left the best move as it was.
    int steady_rounds() const { return steady_rounds_; }
    std::size_t move_count() const { return moves_.size(); }
    // The wanted moves, best first.
    std::vector<PrincipalVariation> lines() const;

private:
    // Empty for a midgame search.
    using Solving = std::optional<Selectivity>;

    struct RootMove {
        Square square = Square::none;
        int score = 0;
        bool has_exact_score = true;
        Solving solving;
        int place = 0;  // when the round began
    };

    Solving next_round() const;
    bool search_moves(Solving solving);
    bool beats(const RootMove& move, int alpha, Solving solving);
    int score_of(const RootMove& move, int alpha, Solving solving);
    std::vector<std::string> principal_variation(const RootMove& move) const;

    Board board_;
    int empties_;
    Goal goal_;
    Searcher& searcher_;
    NodeCounter& counter_;
    std::vector<RootMove> moves_;
    int depth_ = 1;
    int steady_rounds_ = 0;
    Solving selectivity_;
};

}  // namespace qiguan::othello
