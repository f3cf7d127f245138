#include <string>
#include <vector>

#include "games/junqi/junqi.h"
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
    CHECK(in_mode("dark", "1l3/a3h/5/5/5/2b2/2A1H/5/5/5/5/1L3 r").explain("c6-c7", "e6-e5").motif != "odds");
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

}  // namespace qiguan::junqi
