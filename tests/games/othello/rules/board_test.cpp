#include "tests/games/othello/helpers.h"

namespace qiguan::othello {
namespace {

// The rule as a person would apply it, square by square.
Bitboard turned_by_walking(const Board& board, Square from) {
    Bitboard flipped = 0;
    for (int direction = 0; direction < 9; ++direction) {
        Bitboard run = 0;
        for (int distance = 1; direction != 4; ++distance) {
            const int column = column_of(from) + distance * (direction % 3 - 1);
            const int row = row_of(from) + distance * (direction / 3 - 1);
            if (column < 0 || column > 7 || row < 0 || row > 7) break;
            const Bitboard here = bit(square_at(column, row));
            if (here & board.own) flipped |= run;
            if (!(here & board.enemy)) break;
            run |= here;
        }
    }
    return flipped;
}

TEST_CASE("perft counts passes as plies and finished games as leaves") {
    CHECK(must(kind().perft({}, 0)) == 1);
    CHECK(must(kind().perft({}, 6)) == 8200);
    CHECK(must(kind().perft({}, 9)) == 3005288);
    CHECK(must(kind().perft({}, 10)) == 24571284);
}

TEST_CASE("Bitboard moves agree with walking the lines") {
    Random random(1);
    int disagreements = 0;
    for (int round = 0; round < 3000; ++round) {
        const Bitboard filled = random.next() | random.next();
        const Bitboard own = filled & random.next() & (round % 2 ? random.next() : filled);
        const Board board{own, filled & ~own};
        for (const Square square : Each{board.empty()}) {
            const Bitboard flipped = turned_by_walking(board, square);
            disagreements += board.flips(square) != flipped;
            disagreements += ((board.moves() & bit(square)) != 0) != (flipped != 0);
        }
    }
    CHECK(disagreements == 0);
}

TEST_CASE("A stable disc is never turned") {
    Random random(2);
    Bitboard ever_stable = 0;
    Bitboard turned_anyway = 0;
    for (int round = 0; round < 3000; ++round) {
        const Board board = random_board(2 + round % 30, random);
        const Bitboard stable = stable_discs(board);
        ever_stable |= stable;
        for (const Board& side : {board, board.after_pass()})
            for (const Square square : Each{side.moves()})
                turned_anyway |= stable & (side.flips(square) | ~stable_discs(side.after(square)));
    }
    CHECK(turned_anyway == 0);
    CHECK(count(ever_stable) == 64);
    CHECK(stable_discs({0x0303, 0x08}) == 0x0103);
}

}  // namespace
}  // namespace qiguan::othello
