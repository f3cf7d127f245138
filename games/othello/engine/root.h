// One thread's view of the position to be answered: its moves, ranked by ever deeper searches, then by ever
// surer solving.
#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/game/engine.h"
#include "games/othello/engine/searcher.h"

namespace qiguan::othello {

class Root {
public:
    // Which moves need a true score, and not just the proof that they are worse.
    struct Wanted {
        int best = 1;
        Square also = Square::none;
    };

    // Ranks the moves one ply deep, so that there is an answer at once. `random` orders equal moves.
    Root(const Board& board, Wanted wanted, Searcher& searcher, Effort& effort, Random random);

    // Looks one ply further, or to the very end once that is about as cheap. False if the effort ran out.
    bool deepen();

    // Each round of solving counts as a ply, until the last.
    int depth() const { return solved() ? empties_ : depth_; }
    bool solved() const { return certainty_ == Certainty::exact; }
    std::size_t move_count() const { return moves_.size(); }
    // The wanted moves, best first.
    std::vector<PrincipalVariation> lines() const;

private:
    // Nothing while the search stops short of the end.
    using Solving = std::optional<Certainty>;

    struct Ranked {
        Square square = Square::none;
        int score = 0;
        bool true_score = true;
        Solving solving;
    };

    Solving next_round() const;
    bool rank(Solving solving);
    bool beats(const Ranked& move, int floor, Solving solving);
    int score_of(const Ranked& move, int floor, Solving solving);
    std::vector<std::string> continuation(const Ranked& move) const;

    Board board_;
    int empties_;
    Wanted wanted_;
    Searcher& searcher_;
    Effort& effort_;
    std::vector<Ranked> moves_;
    int depth_ = 1;
    Solving certainty_;
};

}  // namespace qiguan::othello
