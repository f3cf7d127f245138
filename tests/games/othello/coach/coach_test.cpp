#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "games/othello/othello.h"
#include "tests/support/coaching.h"

namespace qiguan::othello {
namespace {

testing::CoachCase black_in(std::string board) {
    return {kind(), {.position = std::move(board) + " X"}};
}

}  // namespace

TEST_CASE("an X-square is blamed for a corner only if the line takes it") {
    const auto board = black_in("--------/--------/-----O--/---OX---/---OX---/--------/--------/--------");
    const Explanation given = board.explain("g2 h1", "c4");
    CHECK(given.motif == "x-square");
    CHECK_THAT(given.reason.english(), Catch::Contains("lets White take h1"));
    CHECK(given.points == std::vector<Point>{{7, 0}});
    CHECK_THAT(board.explain("g2 f4", "c4").reason.english(), Catch::Contains("at risk"));
    CHECK(board.explain("c5 f4", "c4").motif != "x-square");
}

TEST_CASE("a C-square lies on the edge, beside an empty corner") {
    const std::string rest = "/--------/--------/---OX---/---XO---/--------/--------/--------";
    CHECK(black_in("--OXO---" + rest).explain("b1 a1", "f5").motif == "c-square");
    CHECK(black_in("X-OXO---" + rest).explain("b1 e3", "f5").motif != "c-square");
}

TEST_CASE("a corner is given or missed, unless the best line does the same") {
    const auto shut = black_in("--------/XO------/--O-----/---OX---/---XO---/--------/--------/--------");
    CHECK(shut.explain("c2 a1", "f5 f6").reason.english() ==
          "This gives White the corner a1. That costs about 3 discs.");
    CHECK(shut.explain("c2 c1", "f5 f6").motif != "corner");
    const auto open = black_in("--------/-X------/--O-----/---OX---/---XO---/--------/--------/--------");
    CHECK(open.explain("d3 a1", "f5 f6").motif != "corner");  // it was open after either move
    const auto offered = black_in("--------/-O------/--X-----/---OX---/---XO---/--------/--------/--------");
    CHECK_THAT(offered.explain("f5 f6", "a1").reason.english(), Catch::Contains("misses the corner a1"));
}

TEST_CASE("a wedge comes between two discs on an edge") {
    const std::string rest = "/---XO---/---OX---/---OX---/---XO---/--------/--------/--------";
    CHECK(black_in("--X-----" + rest).explain("e1 d1", "f5").motif == "wedge");
    CHECK(black_in("--------" + rest).explain("e1 d1", "f5").motif != "wedge");
}

TEST_CASE("parity is lost in an even region, if the opponent then moves last there") {
    const auto ending = black_in("XXO-OXXX/XXOOOXXX/XOOOOOXX/XOOXOOOX/XOXOOXOX/XXOOOOXX/XXXOOOOX/XXOXO--X");
    const auto exactly = [](std::string_view moves, double discs) {
        return testing::line_of_moves(moves, {discs > 0 ? 1.0 : 0.0, discs, {}, true});
    };
    const Explanation parity = ending.explain(exactly("g8 f8 d1", -2), exactly("d1", 4));
    CHECK(parity.motif == "parity");
    CHECK_THAT(parity.reason.english(), Catch::Contains("exactly 6 discs, and the win"));
    CHECK(ending.explain(exactly("d1", -2), exactly("g8 f8 d1", 4)).motif != "parity");
}

TEST_CASE("a key square is the best move of both sides") {
    const auto board = black_in("--------/--------/--------/--OOX---/---OX---/--XO----/--------/--------");
    CHECK(board.explain("c5 f4", "e6").motif != "key-square");
    CHECK(board.explain("c5 e6", "e6").motif == "key-square");
}

TEST_CASE("mobility is lost by a move that opens several more to the opponent") {
    const auto board = black_in("--------/--------/--OXX---/---OXO--/---XO---/--XXXO--/--------/--------");
    const Explanation loud = board.explain("g5", "f5");
    CHECK(loud.motif == "mobility");
    CHECK(board.explain("f5", "g5").motif != "mobility");
}

TEST_CASE("an X-square is named before the moves that it opens") {
    const auto board = black_in("----OO--/---OO---/-XOOOXOX/-OOOOXXX/-OOXOXOX/--OOXXX-/--O--X--/--------");
    CHECK(board.explain("b7 h7", "h6 e7").motif == "x-square");
}

TEST_CASE("an edge is lost if the answer flips it, and could not after the best move") {
    const auto board = black_in("----OO--/---OO---/-XOOOXOX/-OOOOXXX/-OOXOOOX/--XOXXO-/-XO--X-O/--------");
    const Explanation edge = board.explain("h6 h2", "a5 f8");
    CHECK(edge.motif == "discs");
    CHECK_THAT(edge.reason.english(),
               Catch::StartsWith("This lets White take 4 discs along the edge, at h2."));
    CHECK_THAT(board.explain("h6 e7", "a5 f8").reason.english(), !Catch::Contains("along the edge"));
}

TEST_CASE("an answer is the move's fault only if the best move would not allow it") {
    const auto board = black_in("--------/--------/--------/---OOOX-/---OOX--/---OOO--/--------/--------");
    CHECK_THAT(board.explain("d3 e3", "f3").reason.english(),
               Catch::StartsWith("This lets White play e3, a good move that f3 would not allow."));
    CHECK_THAT(board.explain("d3 h4", "f3").reason.english(), !Catch::Contains("would not allow"));
}

TEST_CASE("the better move is not praised for what the played one does too") {
    const auto start = black_in("--------/--------/--------/---OOO--/---XXO--/----XO--/--------/--------");
    const Explanation alike = start.explain("g4 e7", "g5");
    CHECK(alike.motif == "discs");
    CHECK_THAT(alike.reason.english(),
               Catch::StartsWith("No rule of thumb shows it, but reading ahead favours g5."));
    const auto inside = black_in("--O-----/---OO---/-OOOOO--/--OXXXX-/-XXOOX--/X-XXXO--/---X----/--------");
    CHECK_THAT(inside.explain("b4 g3", "f2 g3").reason.english(), !Catch::Contains("off the edges"));
}

}  // namespace qiguan::othello
