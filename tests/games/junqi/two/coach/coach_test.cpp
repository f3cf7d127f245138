#include <string>
#include <vector>

#include "games/junqi/two/junqi.h"
#include "tests/support/coaching.h"

namespace qiguan::junqi {
namespace {

testing::CoachCase in_mode(const char* mode, const char* position) {
    return {kind(), {{{"mode", mode}}, position}};
}

}  // namespace

TEST_CASE("an attack is judged by the odds that the player could know") {
    const char* weak_defender = "1l3/a3h/5/5/5/2i2/2H1A/5/5/5/5/1L3 r";
    const char* strong_defender = "1l3/a3h/5/5/5/2b2/2H1A/5/5/5/5/1L3 r";
    const Explanation risk = in_mode("dark", weak_defender).explain("c6-c7", "e6-e5");
    CHECK(risk.motif == "odds");
    CHECK(risk == in_mode("dark", strong_defender).explain("c6-c7", "e6-e5"));
    CHECK(in_mode("dark", "1l3/a3h/5/dd1ff/5/2b2/2A1H/5/5/5/5/1L3 r").explain("c6-c7", "e6-e5").motif !=
          "odds");
    CHECK(in_mode("open", strong_defender).explain("c6-c7", "e6-e5").reason.english() ==
          "The Lieutenant cannot win this battle, and is lost for nothing.");
}

TEST_CASE("a flag is left open if the best move would have covered it") {
    const auto raid = in_mode("open", "1l3/4h/5/5/5/5/4G/5/5/5/1hC2/1L3 r");
    const Explanation open = raid.explain("e6-e5 b2-b1", "c2-b2");
    CHECK(open.motif == "open-flag");
    CHECK(open.refutation == std::vector<std::string>{"b2-b1"});
    CHECK(in_mode("open", "1l3/4h/5/5/5/5/4G/5/5/5/2Ch1/1L3 r").explain("e6-e5", "c2-d2").motif ==
          "missed-capture");
}

TEST_CASE("a bomb is wasted on a small piece, and not on a big one") {
    const auto choice = in_mode("open", "1l3/4h/5/5/5/5/a1K1g/5/5/5/4H/1L3 r");
    CHECK(choice.explain("c6-e6", "c6-a6").motif == "wasted-bomb");
    CHECK(choice.explain("c6-a6", "c6-e6").motif != "wasted-bomb");
}

TEST_CASE("an engineer is wasted on anything but a mine") {
    const auto choice = in_mode("open", "jl3/1jj1h/5/5/5/5/2I2/5/5/5/4H/1L3 r");
    CHECK(choice.explain("c6-e11", "c6-b11").motif == "wasted-engineer");
    CHECK(choice.explain("c6-b11", "e2-e3").motif != "wasted-engineer");
}

TEST_CASE("a piece hangs within a stronger one's reach, and not in a camp") {
    const auto chased = in_mode("open", "1l3/4h/5/5/5/a4/B4/5/5/5/4H/1L3 r");
    CHECK(chased.explain("e2-d2 a7-a6", "a6-b5").reason.english() ==
          "The Marshal on a7 can take the General on a6.");
    CHECK(chased.explain("a6-b5", "e2-d2").motif == "position");
}

TEST_CASE("a flip is risky beside a piece that is not in a camp") {
    const auto board = in_mode("flip", "*l4/4h/5/5/5/5/5/4*a/*g3H/1G3/5/*L4 r");
    CHECK(board.explain("e5", "a4").motif == "risky-flip");
    CHECK(board.explain("a4", "e5").motif == "position");
}

TEST_CASE("only an engineer is feared round a corner") {
    const char* round_the_corner = "1l3/a4/5/4c/5/5/1I3/5/5/1A3/5/1L3 r";
    const char* straight_ahead = "1l3/a4/5/5/5/4c/1I3/5/5/1A3/5/1L3 r";
    CHECK(in_mode("dark", round_the_corner).explain("b6-c6", "b6-b5").motif == "position");
    CHECK(in_mode("dark", straight_ahead).explain("b6-e6", "b6-b5").motif == "wasted-engineer");
}

TEST_CASE("a win is missed only if the engine sees one, and the reason says how it is won") {
    const auto near = in_mode("open", "1l3/C4/4h/5/5/5/5/5/5/5/5/1L3 r");
    const Explanation missed = near.explain(testing::line_of_moves("a11-a2"),
                                            testing::line_of_moves("a11-b11 e10-e9 b11-b12", {1, 900, 2}));
    CHECK(missed.motif == "flag");
    CHECK(missed.reason.english() == "This misses a chance to take the flag in 2 moves.");
    CHECK(near.explain("a11-a2", "a11-b11").motif == "position");
}

TEST_CASE("a game that is lost with the last piece is not blamed on the flag") {
    const Explanation hunted =
        in_mode("open", "1l3/5/5/5/5/a4/5/1B3/5/5/5/1L3 r")
            .explain(testing::line_of_moves("b5-a6 a7-a6", {0, -900, -1}), testing::line_of_moves("b5-c4"));
    CHECK(hunted.motif == "hanging-piece");
    CHECK_THAT(hunted.reason.english(), Catch::EndsWith("the last piece that can move, and win next move."));
}

TEST_CASE("a capture is missed if it wins a piece, and not if it only trades") {
    const Explanation missed =
        in_mode("open", "1l3/4h/5/5/5/2e2/2C2/5/5/5/4H/1L3 r").explain("e2-d2", "c6-c7");
    CHECK(missed.motif == "missed-capture");
    CHECK(missed.reason.english() == "This misses a chance to take the Colonel with the Major General.");
    CHECK(in_mode("open", "1l3/4h/5/5/5/2c2/2C2/5/5/5/4H/1L3 r")
              .explain("e2-d2", "c6-c7", 12)
              .reason.english() ==
          "It was better to exchange Major Generals. That costs about as much as a Colonel.");
}

TEST_CASE("a danger that the best move leaves too is not a flip's fault") {
    const auto board = in_mode("flip", "*l4/4h/5/5/5/e4/G4/5/5/5/4H/*L3*g r");
    CHECK(board.explain("e1 a7-a6", "e2-d2").motif != "hanging-piece");
    CHECK(board.explain("e1 a7-a6", "a6-b5").motif == "hanging-piece");
}

TEST_CASE("a piece that is hunted down is shown to its end") {
    const auto cornered = in_mode("open", "1l3/4h/5/5/5/a4/5/5/5/5/B3H/1L3 r");
    const Explanation lost = cornered.explain("a2-a1 a7-a2 e2-e3 a2-a1", "a2-b3 a7-a2 e2-e3", 45);
    CHECK_THAT(lost.reason.english(),
               Catch::StartsWith("This loses the General from a2 within a few moves."));
    CHECK(lost.refutation == std::vector<std::string>{"a7-a2", "e2-e3", "a2-a1"});
    CHECK(cornered.explain("a2-a1 a7-a6 e2-e3 a6-a5", "a2-b3 a7-a2 e2-e3", 45).motif == "position");
}

TEST_CASE("a piece that falls in the best line too is not the move's fault") {
    const auto both_hang = in_mode("open", "1l3/4h/5/5/5/a4/5/C4/5/5/1c1A1/1L3 b");
    CHECK(both_hang.explain("e11-e10 a5-b5 e10-e9 d2-b2", "a7-a5 d2-b2", 60).reason.english() ==
          "This misses a chance to take the Major General with the Marshal.");
}

TEST_CASE("a draw is not priced in pieces") {
    const auto bare = in_mode("open", "1l3/4h/5/5/5/5/5/5/5/5/4H/1L3 r");
    CHECK_THAT(bare.explain(testing::line_of_moves("e2-d2"), testing::line_of_moves("e2-d3", {.lead = 44}))
                   .reason.english(),
               Catch::EndsWith("expects only a draw."));
    CHECK_THAT(bare.explain("e2-d2", "e2-d3", 44).reason.english(), Catch::EndsWith("as much as a General."));
}

TEST_CASE("an engineer's attack where no mine can stand is not given a chance of 0%") {
    CHECK(
        in_mode("dark", "1l3/a3h/5/5/5/2b2/2I1A/5/5/5/5/1L3 r").explain("c6-c7", "e6-e5").reason.english() ==
        "This throws an engineer at a piece that is no mine. Keep it for the mines.");
}

}  // namespace qiguan::junqi
