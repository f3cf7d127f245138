// Alpha-beta to a fixed depth over `classic`'s evaluation. Scores are in hundredths of a disc.
#pragma once

#include "games/othello/engine/endgame.h"

namespace qiguan::othello {

inline constexpr int beyond_any_score = (square_count + 1) * one_disc;

class Midgame final : public Estimator {
public:
    struct Entry {
        std::int16_t score = 0;
        search::Bound bound = search::Bound::none;
        Square move = Square::none;
        std::uint32_t depth = 0;
    };
    using Table = search::HashTable<Entry>;

    Midgame(Table& table, Effort& effort) : table_(table), effort_(effort) {}

    // The score if it lies strictly between alpha and beta, and otherwise a bound beyond them.
    int search(const Board& board, int depth, int alpha, int beta);
    int estimate(const Board& board, int depth) override;
    // As far as the table remembers it.
    Square best_move(const Board& board) const;

private:
    int search_last_ply(const Board& board, Bitboard moves, int beta);
    int search_ordered(const Board& board, Bitboard moves, int depth, int alpha, int beta);
    std::optional<int> probable_cutoff(const Board& board, int depth, int beta);
    void order(MoveList& list, int depth);

    Table& table_;
    Effort& effort_;
};

}  // namespace qiguan::othello
