#include "games/othello/engine/endgame/proof_order.h"

#include "games/othello/engine/kernels.h"
#include "tests/games/othello/helpers.h"

namespace qiguan::othello {
namespace {

struct CountedDiscs {
    static constexpr int static_deviations = 100;

    static int evaluate(const Board& board) { return (count(board.own) - count(board.enemy)) * one_disc / 2; }
    static int error(int /*empties*/, int /*shallow*/, int /*deep*/) { return 3 * one_disc; }
};

TEST_CASE("The solver's order has every move once, with its lead") {
    Tables tables;
    NodeCounter counter;
    Midgame<Portable, CountedDiscs> midgame({}, tables, counter);
    Random random(9);
    for (int empties = 12; empties <= 19; ++empties) {
        const Board board = random_board(empties, random);
        const int threshold = (random.below(31) - 15) * one_disc;
        ProofOrder<Portable, CountedDiscs> order(midgame, board, board.moves(), threshold,
                                                 CountedDiscs::evaluate(board) - threshold);
        Bitboard left = board.moves();
        while (const auto* move = order.next()) {
            REQUIRE((left & bit(move->square)) != 0);
            left ^= bit(move->square);
            CHECK(move->board() == board.after(move->square));
            CHECK(move->lead == -CountedDiscs::evaluate(move->board()) - threshold);
        }
        CHECK(left == 0);
    }
}

TEST_CASE("Anchored discs run along an edge from a corner") {
    const auto at = [](int column, int row) { return bit(square_at(column, row)); };
    CHECK(anchored_discs(at(1, 0) | at(2, 0) | at(1, 1)) == 0);
    CHECK(anchored_discs(at(7, 7)) == 2);
    CHECK(anchored_discs(at(0, 0) | at(1, 0) | at(3, 0) | at(0, 1) | at(0, 2)) == 5);
    CHECK(anchored_discs(at(7, 7) | at(7, 6) | at(6, 7) | at(6, 6)) == 4);
}

}  // namespace
}  // namespace qiguan::othello
