// Plays an ending out to the last square. Scores are final margins in discs, for the side to move.
//
// The solver knows no evaluation: an engine lends it one, which changes its speed and never its answers.
#pragma once

#include "games/othello/board.h"
#include "games/othello/engine/effort.h"
#include "games/othello/engine/move_list.h"
#include "search/hash_table.h"

namespace qiguan::othello {

// Estimates are in hundredths of a disc.
inline constexpr int one_disc = 100;

// Guesses the final margin by looking `depth` plies ahead.
class Estimator {
public:
    virtual ~Estimator() = default;
    virtual int estimate(const Board& board, int depth) = 0;
};

class Solver {
public:
    struct Entry {
        std::int8_t lower = -square_count;
        std::int8_t upper = square_count;
        Square move = Square::none;
        std::uint8_t depth = 0;  // empty squares
        std::uint32_t unused = 0;
    };
    using Table = search::HashTable<Entry>;

    Solver(Table& table, Estimator& estimator, Effort& effort)
        : table_(table), estimator_(estimator), effort_(effort) {}

    // The exact score if it lies strictly between alpha and beta, and otherwise a bound beyond them.
    // It homes in with yes-or-no searches, so it is quickest when `guess` is close.
    int solve(const Board& board, int alpha, int beta, int guess);
    // As far as the table remembers it.
    Square best_move(const Board& board) const;

private:
    // These ask whether the score is above `bar`, and return a bound that proves the answer.
    int test(const Board& board, int bar, int empties);
    int test_ordered(const Board& board, int bar, int empties, Bitboard moves);
    template <int Empties>
    int test_last(Board board, int bar, Bitboard odd_regions, bool passed = false);

    void order(MoveList& list, const Board& board, int empties);

    Table& table_;
    Estimator& estimator_;
    Effort& effort_;
};

}  // namespace qiguan::othello
