#include <string>
#include <string_view>
#include <vector>

#include "games/xiangqi/coach/ideas.h"
#include "games/xiangqi/coach/mates.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/move_writer.h"
#include "games/xiangqi/rules/movegen.h"
#include "games/xiangqi/xiangqi.h"
#include "tests/support/coaching.h"

namespace qiguan::xiangqi {
namespace {

using testing::line_of_moves;

testing::CoachCase at(const char* fen) {
    return {kind(), {.position = fen}};
}

std::string mate_named(const char* fen) {
    const Position position = testing::must(read_fen(fen));
    REQUIRE(legal_moves(position).empty());
    const NamedMate* name = name_of_mate(position);
    return name ? name->id : "none";
}

}  // namespace

TEST_CASE("a piece hangs if it is taken for nothing, and not if it is traded") {
    const Explanation hung = at("3k5/9/9/9/r8/9/9/2C6/9/4K4 w").explain("c2c5 a5c5 e0e1 d9d8", "e0e1 d9d8");
    CHECK(hung.motif == "hanging-piece");
    CHECK(hung.reason.english() == "This leaves the cannon to the chariot.");
    CHECK(hung.refutation == std::vector<std::string>{"a5c5"});
    CHECK(hung.points == std::vector<Point>{{2, 4}});
    CHECK(at("3k5/9/9/9/r8/9/9/2R6/2R6/4K4 w").explain("c2c5 a5c5 c1c5 d9d8", "e0e1 d9d8").motif ==
          "position");
}

TEST_CASE("a piece that the best line loses too is not the move's fault") {
    CHECK(at("3k5/9/9/9/r1C6/9/9/9/9/4K4 w").explain("e0f0 a5c5 f0f1", "e0e1 a5c5 e1e0").motif == "position");
}

TEST_CASE("a trade is bad if it gives more than it gets") {
    const Explanation trade =
        at("3k5/9/1r7/1n2R4/9/9/9/9/9/4K4 w").explain("e6b6 b7b6 e0e1 d9d8", "e0e1 d9d8");
    CHECK(trade.motif == "bad-trade");
    CHECK(trade.reason.english() == "This gives up the chariot for only the horse.");
    CHECK(at("3k5/9/1r7/1r2R4/9/9/9/9/9/4K4 w").explain("e6b6 b7b6 e0e1 d9d8", "e0e1 d9d8").motif ==
          "position");
}

TEST_CASE("a fork needs two targets") {
    const Explanation fork =
        at("4k4/r8/9/1N7/9/9/9/9/9/3K5 b").explain("a8a7 b6c8 e9f9 c8a7 f9f8", "a8b8 d0d1");
    CHECK(fork.motif == "fork");
    CHECK(fork.reason.english() == "This lets Red fork the general and the chariot, and win the chariot.");
    CHECK(fork.refutation == std::vector<std::string>{"b6c8", "e9f9", "c8a7"});
    CHECK(at("5k3/r8/9/1N7/9/9/9/9/9/3K5 b").explain("a8a7 b6c8 f9f8 c8a7 f8f9", "a8b8 d0d1").motif ==
          "material");
}

TEST_CASE("a pin needs something behind the piece") {
    const Explanation pin =
        at("4k4/9/9/2n6/9/9/9/9/R8/3K5 b").explain("c6e7 a1e1 e9e8 e1e7 e8f8", "e9e8 d0d1");
    CHECK(pin.motif == "pin");
    CHECK_THAT(pin.reason.english(), Catch::Contains("the horse, which is pinned to the general"));
    CHECK(at("5k3/9/9/2n6/9/9/9/9/R8/3K5 b").explain("c6e7 a1e1 f9f8 e1e7 f8f9", "f9f8 d0d1").motif ==
          "material");
}

TEST_CASE("a discovered attack needs a piece behind the one that moves") {
    const Explanation check =
        at("4k4/9/3r5/9/4N4/9/9/4R4/9/5K3 b").explain("d7b7 e5c6 e9d9 c6b8 d9d8", "e9d9 f0f1");
    CHECK(check.motif == "position");  // the line takes nothing
    const Explanation won =
        at("4k4/9/r8/9/4N4/9/9/4R4/9/5K3 b").explain("a7a5 e5c6 e9d9 c6a5 d9d8", "e9d9 f0f1");
    CHECK(won.motif == "discovered-attack");
    CHECK(at("4k4/9/r8/9/4N4/9/9/7R1/9/5K3 b").explain("a7a5 e5c6 e9d9 c6a5 d9d8", "e9d9 f0f1").motif ==
          "material");
}

TEST_CASE("a piece is trapped if it has nowhere safe to go") {
    const Explanation trap =
        at("4k4/9/1n7/9/9/9/9/9/2R6/3K5 b").explain("b7a9 c1c9 e9e8 c9a9 e8e7", "e9e8 d0d1");
    CHECK(trap.motif == "fork");  // with the general
    CHECK(at("9/4k4/1n7/1P7/9/9/9/9/2R6/3K5 b").explain("b7a9 c1a1 e8e7 a1a9 e7e8", "e8e9 d0d1").motif ==
          "material");
    CHECK(at("9/4k4/1nP6/9/9/9/9/9/1R7/3K5 b").explain("b7a9 b1b9 e8f8 b9a9 f8f7", "e8e9 d0d1").motif ==
          "trapped-piece");
}

TEST_CASE("a mate that is allowed or missed is named where the line reaches it") {
    const Explanation allowed = at("3aka3/9/9/8p/4C4/9/9/7C1/9/3K5 b")
                                    .explain(line_of_moves("i6i5 h2e2", {0, -30, -1}), line_of_moves("e9e8"));
    CHECK(allowed.motif == "allowed-mate");
    CHECK(allowed.reason.english() == "This lets Red mate at once (the double cannon mate).");
    const auto missed = at("3aka3/9/9/9/4C4/9/9/7C1/9/3K5 w");
    CHECK(missed.explain(line_of_moves("d0d1 e9e8"), line_of_moves("h2e2", {1, 30, 1})).motif ==
          "missed-mate");
    CHECK(missed.explain(line_of_moves("d0d1 e9e8"), line_of_moves("h2h3", {1, 30, 4})).reason.english() ==
          "This misses a chance to mate in 4 moves.");
    // The same moves, where the engine sees no mate.
    CHECK(missed.explain("d0d1 e9e8", "h2h3").motif == "position");
    CHECK(at("3aka3/9/9/8p/4C4/9/9/7C1/9/3K5 b").explain("i6i5 h2h3", "e9e8").motif == "position");
}

TEST_CASE("each classic mate has its name, and a like mate without its mark has not") {
    CHECK(mate_named("3aka3/9/9/9/4C4/9/9/4C4/9/3K5 b") == "double-cannon-mate");
    CHECK(mate_named("4k4/9/4N4/4C4/9/9/9/9/9/3K1R3 b") == "horse-cannon-mate");
    CHECK(mate_named("2Cak4/4a4/9/9/9/9/9/9/9/5K3 b") == "smothered-mate");
    CHECK(mate_named("3Rka3/4a4/4b4/9/4C4/9/9/9/9/3K5 b") == "iron-bolt-mate");
    CHECK(mate_named("3ak4/2N1a4/9/9/9/9/9/9/9/5K3 b") == "elbow-horse-mate");
    CHECK(mate_named("3aka3/4n4/3N5/9/9/9/9/9/9/5K3 b") == "palcorner-horse-mate");
    CHECK(mate_named("3Rka3/9/2N6/9/9/9/9/9/9/5K3 b") == "angler-horse-mate");
    CHECK(mate_named("R3k4/1R7/9/9/9/9/9/9/9/3K5 b") == "double-chariot-mate");
    CHECK(mate_named("3k5/9/9/9/9/9/9/9/3R5/4K4 b") == "facing-generals-mate");
    CHECK(mate_named("3k5/2P6/9/9/9/9/9/9/9/4K4 b") == "stalemate");
    CHECK(mate_named("3k5/9/9/2N6/9/9/9/9/3R5/4K4 b") == "side-tiger-mate");
    // The chariot on the back rank, but without the cannon, the horse or the second chariot.
    CHECK(mate_named("R3k4/3P1P3/9/9/9/9/9/9/9/3K5 b") == "none");
}

TEST_CASE("a mate's name needs every mark of its pattern") {
    const auto [id, near_miss] = GENERATE(table<std::string, const char*>({
        {"stalemate", "3k5/3P5/9/9/9/9/9/9/9/4K4 b"},
        {"double-cannon-mate", "3aka3/9/9/9/4P4/9/9/4C4/9/3K5 b"},
        {"horse-cannon-mate", "4k4/9/9/4N4/4C4/9/9/9/9/3K1R3 b"},
        {"smothered-mate", "2Cnk4/4a4/9/9/9/9/9/9/9/5K3 b"},
        {"iron-bolt-mate", "3Rka3/4a4/4b4/9/2C6/9/9/9/9/3K5 b"},
        {"elbow-horse-mate", "3ak3R/1N2a4/9/9/9/9/9/9/9/5K3 b"},
        {"palcorner-horse-mate", "3aka3/9/9/3N5/4R4/9/9/9/9/5K3 b"},
        {"angler-horse-mate", "3Rka3/9/1N7/9/9/9/9/9/9/5K3 b"},
        {"side-tiger-mate", "3k5/9/9/9/2N6/9/9/9/3R5/4K4 b"},
        {"double-chariot-mate", "R3k4/9/1R7/9/9/9/9/9/9/3K5 b"},
        {"facing-generals-mate", "3k5/9/9/9/9/9/9/9/3R5/5K3 b"},
    }));
    const NamedMate* name = name_of_mate(testing::must(read_fen(near_miss)));
    CHECK((name ? name->id : "none") != id);
}

TEST_CASE("a capture is missed only if the move does not make it") {
    const auto board = at("3k5/9/9/1n7/9/9/9/1R7/9/4K4 w");
    const Explanation missed = board.explain("e0e1 b6c8", "b2b6 d9d8 e0e1");
    CHECK(missed.motif == "missed-capture");
    CHECK(missed.reason.english() == "The chariot could have taken the horse for nothing.");
    CHECK(board.explain("e0e1 b6c8", "b2b5 b6c8 e0e1").motif == "position");
    // The chariot takes the horse too, but then no longer guards its own.
    CHECK_THAT(at("3k5/9/9/1n5R1/9/9/1R3N2r/9/9/4K4 w")
                   .explain("b3b6 i3f3 e0e1 d9d8", "h6b6 d9d8 e0e1")
                   .reason.english(),
               Catch::StartsWith("This only trades pieces"));
}

TEST_CASE("a line that stops in the midst of captures is not called an even trade") {
    const auto board = at("2b2k3/4a1N2/c2Rban2/4p2rp/p5p2/5R3/Pr2P1c1P/4C1N1B/4A4/3AK4 w");
    CHECK_THAT(
        board.explain("d7a7 c9a7", "e2f2 f9f8 d7d5 e8f9 d5a5 f8e8 g8e7 c9e7 a5a7 b3a3 i3i4").reason.english(),
        Catch::StartsWith("This misses a chance"));
}

TEST_CASE("a piece is not free if its taker is taken back") {
    const auto board = at("2bakab2/r7n/n3c4/p1p1p3p/2cN2p2/2P3C2/P5P1P/BR2C4/4A4/1N1AK1B2 w");
    CHECK_THAT(board.explain("a3a4 a6a5", "g4g9 i8g9 d5e7 c5e5 e7g6 e5e4 b2b7", 1.5).reason.english(),
               Catch::StartsWith("This misses a chance to win the elephant"));
}

TEST_CASE("a bad trade is named though the best line is cut off in a sacrifice") {
    const auto board = at("4kab2/4a4/c1n1b4/pr2p3p/2p2Rp2/P1P5P/4P4/4B4/R2N2r2/2CAKAB2 b");
    CHECK(board
              .explain("g1d1 a1d1 a7a4 c4c5 a4a5 f5f4", "b6b0 d1b0 g1a1 c4c5 a1b1 c0c7 a7a4 f5f6 b1b0 f6e6",
                       5.5)
              .motif == "bad-trade");
}

TEST_CASE("a gain that comes later is not said to be there for the taking") {
    const auto board = at("5k3/9/9/2n6/9/9/9/9/R8/3K5 b");
    CHECK(board.explain("c6e7 a1e1 f9f8 e1e7 f8f9", "f9f8 d0d1").reason.english() ==
          "This lets Red attack the horse with the chariot, and go on to win the horse.");
    CHECK(board.explain("c6e7 a1e1 e7c6 d0d1 f9f8", "f9f8 d0d1").motif == "position");
}

TEST_CASE("a quiet move's idea is the plainest that the board shows") {
    const char* start = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";
    const char* horse_out = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C4NC1/9/RNBAKAB1R w";
    const auto idea = [](const char* fen, const char* move) {
        return idea_of(testing::must(read_fen(fen)), *read_iccs(move)).text.english();
    };
    CHECK(idea(start, "h2e2") == "put a cannon on the centre file");
    CHECK(idea(start, "c0e2") == "guard the centre with the elephant");
    CHECK(idea(start, "g3g4") == "push a soldier");
    CHECK(idea(horse_out, "g3g4") == "clear the way for the horse");
    CHECK(idea(start, "h2h9") == "give the cannon for the horse");
    CHECK(idea("3k5/9/1r7/1r2R4/9/9/9/9/9/4K4 w", "e6b6") == "exchange chariots");
    CHECK(idea("3k5/9/9/9/9/9/9/9/R8/5K3 w", "f0e0") == "threaten mate with the general");
    CHECK(idea("4k4/9/9/9/r1C6/9/9/9/9/3K5 w", "c5c1") == "save the threatened cannon");
    CHECK(idea("4k4/9/9/9/r1C6/9/9/9/9/3K5 w", "c5b5") != "save the threatened cannon");
}

TEST_CASE("a worse position is told without filler, and priced in whole soldiers") {
    const auto start = at("");
    CHECK(start.explain("a3a4 h9g7", "h2e2", 1).reason.english() ==
          "It was better to put a cannon on the centre file. That costs about a soldier.");
    CHECK(start.explain("a3a4 h7e7", "h0g2", 2.4).reason.english() ==
          "This lets Black put a cannon on the centre file. It was better to bring out the horse. That costs "
          "about 2 soldiers.");
    CHECK_THAT(start.explain("h0i2 h9g7", "h0g2").reason.english(),
               Catch::StartsWith("It is right to bring out the horse, but this is the wrong point."));
    const auto leading = [](std::string_view moves, double lead) {
        return line_of_moves(moves, {.lead = lead});
    };
    CHECK_THAT(start.explain(leading("a3a4 h9g7", 8), leading("h2e2", 16)).reason.english(),
               Catch::EndsWith("Much of a winning lead is gone."));
    CHECK_THAT(start.explain(leading("a3a4 h9g7", -8), leading("h2e2", 0)).reason.english(),
               Catch::EndsWith("no way to recover."));
}

TEST_CASE("a repetition is blamed if the engine scores it as one") {
    const auto board = at("4k4/9/9/9/9/9/9/9/R8/3K5 w");
    const auto best = line_of_moves("a1a8", {.lead = 9});
    CHECK_THAT(board.explain(line_of_moves("a1b1 e9e8 b1a1 e8e9"), best).reason.english(),
               Catch::StartsWith("This allows a draw by repetition."));
    CHECK_THAT(board.explain(line_of_moves("a1b1 e9e8 b1c1 e8e9"), best).reason.english(),
               !Catch::Contains("repetition"));
}

TEST_CASE("a hint's idea names no move") {
    const auto fork = at("4k4/9/r8/1N7/9/9/9/9/9/3K5 w");
    const Aim aim = kind().coach.aim(*fork.view(), line_of_moves("b6c8 e9f9 c8a7 f9f8"));
    CHECK(aim.motif == "fork");
    CHECK(kind().coach.aim(*fork.view(), line_of_moves("b6c8", {1, 30, 5})).motif == "mate");
    CHECK(kind().coach.aim(*fork.view(), line_of_moves("b6c8")).motif != "mate");
    CHECK(kind().coach.aim(*at("").view(), line_of_moves("h0g2 h9g7")).idea.english() ==
          "bring out the horse");
}

}  // namespace qiguan::xiangqi
