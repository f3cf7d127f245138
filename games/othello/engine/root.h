// One thread's view of the position to be answered: its moves, ranked by ever deeper searches and at last
// by solving.
#pragma once

#include <vector>

#include "core/engine.h"
#include "core/random.h"
#include "games/othello/engine/midgame.h"

namespace qiguan::othello {

// What the threads of a search share.
struct Tables {
    explicit Tables(std::size_t megabytes) : midgame(megabytes), endgame(megabytes) {}

    Midgame::Table midgame;
    Solver::Table endgame;
};

class Root {
public:
    // Which moves need a true score, and not just the proof that they are worse.
    struct Wanted {
        int best = 1;
        Square also = Square::none;
    };

    // Ranks the moves one ply deep, so that there is an answer at once. `random` orders equal moves.
    Root(const Board& board, Wanted wanted, Tables& tables, Effort& effort, Random& random);

    // Looks one ply further, or to the very end once that is about as cheap. False if the effort ran out.
    bool deepen();

    int depth() const { return solved_ ? empties_ : depth_; }
    bool solved() const { return solved_; }
    std::size_t move_count() const { return moves_.size(); }
    // The wanted moves, best first.
    std::vector<Line> lines() const;

private:
    struct Ranked {
        Square square = Square::none;
        int score = 0;
        bool true_score = true;
        bool exact = false;
    };

    bool rank(bool solving);
    int score_of(const Ranked& move, int floor, int ceiling, bool solving);
    std::vector<std::string> continuation(const Ranked& move) const;

    Board board_;
    int empties_;
    Wanted wanted_;
    Effort& effort_;
    Midgame midgame_;
    Solver solver_;
    std::vector<Ranked> moves_;
    int depth_ = 1;
    bool solved_ = false;
};

}  // namespace qiguan::othello
