#include <string>
#include <string_view>
#include <vector>

#include "games/go/go.h"
#include "tests/support/coaching.h"

namespace qiguan::go {
namespace {

// On 7x7, with Black to move.
testing::CoachCase at(const char* position) {
    return {kind(), {{{"size", "7"}}, position}};
}

// Black owns the points where a row has X, and White those with O.
std::vector<float> owned(std::string_view rows) {
    std::vector<float> ownership;
    for (const char point : rows)
        if (point != '/') ownership.push_back(point == 'X' ? 1.0F : point == 'O' ? -1.0F : 0.0F);
    ownership.resize(49);
    return ownership;
}

}  // namespace

TEST_CASE("coach: the levels' ranks run from kyu to dan, with no rank of zero between") {
    const auto rank = [](int level) {
        return kind().coach.rank_of_level(level, {{"size", "19"}}, {}).value().english();
    };
    CHECK(rank(lowest_level) == "about 27 kyu");
    CHECK(rank(6) == "about 2 kyu");
    CHECK(rank(7) == "about 1 dan");
}

TEST_CASE("coach: a level has no rank on a small board, or with another network") {
    CHECK_FALSE(kind().coach.rank_of_level(5, {{"size", "9"}}, {}));
    CHECK_FALSE(kind().coach.rank_of_level(5, {{"size", "19"}}, {{"net", "b18.bin.gz"}}));
}

TEST_CASE("a self-atari is a move that leaves its own stones one liberty") {
    const Explanation atari = at("7/7/3O3/2O1O2/7/7/7 b").explain("D4 D3", "B2");
    CHECK(atari.motif == "self-atari");
    CHECK(atari.reason.english() ==
          "This is a self-atari: it leaves a stone with one liberty, and White captures at D3. That costs "
          "about 3 points.");
    CHECK(at("7/7/3O3/2O4/7/7/7 b").explain("D4 D3", "B2").motif != "self-atari");
}

TEST_CASE("a capture is the reason, unless the stones were lost anyway") {
    auto stone = at("7/7/3O3/2OXO2/7/7/7 b");
    stone.ownership_after_best = owned("......./......./......./...X...");
    stone.ownership_after_played = owned("......./......./......./...O...");
    const Explanation taken = stone.explain("A1 D3 B1", "D3");
    CHECK(taken.motif == "capture");
    CHECK(taken.refutation == std::vector<std::string>{"D3"});
    CHECK(taken.points == std::vector<Point>{{3, 3}});
    stone.ownership_after_best = stone.ownership_after_played;
    CHECK(stone.explain("A1 D3 B1", "F6").motif == "bigger-move");
}

TEST_CASE("a ladder is read to its end, and a ladder breaker stops it") {
    const Explanation ladder = at("7/2O4/1OX4/1O5/7/7/7 b").explain("G7 D5", "D5");
    CHECK(ladder.motif == "ladder");
    CHECK(ladder.refutation.size() > 8);
    CHECK(at("7/2O4/1OX4/1O5/7/4XX1/7 b").explain("G7 D5", "D5").motif != "ladder");
}

TEST_CASE("a group dies, or escapes, if its ownership changes hands") {
    const std::string outside = "......./......./......./......./......./";
    auto own = at("7/7/7/7/OOOOO2/XXXXO2/3XO2 b");
    own.ownership_after_best = owned(outside + "XXXX.../XXXX...");
    own.ownership_after_played = owned(outside + "OOOO.../OOOO...");
    const Explanation dead = own.explain("G7 B1", "B1", 16);
    CHECK(dead.motif == "dead-group");
    CHECK(dead.points.size() == 5);

    auto theirs = at("7/7/7/7/XXXXX2/OOOOX2/3OX2 b");
    theirs.ownership_after_best = own.ownership_after_best;
    theirs.ownership_after_played = own.ownership_after_played;
    CHECK(theirs.explain("G7 B1", "B1", 16).motif == "missed-kill");

    own.ownership_after_played = theirs.ownership_after_played = owned(outside + "......./XXX....");
    CHECK(own.explain("G7 B1", "B1", 16).motif == "bigger-move");
    CHECK(theirs.explain("G7 B1", "B1", 16).motif == "bigger-move");
}

TEST_CASE("a cut needs an enemy stone on the other diagonal") {
    CHECK(at("7/7/2XO3/3X3/7/7/7 b").explain("G1 C4", "C4").motif == "cut");
    CHECK(at("7/7/2X4/3X3/7/7/7 b").explain("G1 C4", "C4").motif == "bigger-move");
}

TEST_CASE("a bigger move lies elsewhere, and its area is shown") {
    auto empty = at("7/7/7/7/7/7/7 b");
    empty.ownership_after_best = owned("XX...../XX.....");
    empty.ownership_after_played = owned("OO...../OO.....");
    const Explanation bigger = empty.explain("G1 F2", "B6", 7.6);
    CHECK(bigger.reason.english() ==
          "A stone on the first line encloses little. B6 was bigger, to break into White's area. That costs "
          "about 8 points.");
    CHECK(bigger.points.size() == 4);
    CHECK(empty.explain("A7 B6", "B6").motif == "wrong-point");
}

TEST_CASE("a smaller move is told by what is wrong with it") {
    const auto reason = [](const char* position, const char* played, const char* best) {
        return at(position).explain(played, best).reason.english();
    };
    const char* empty = "7/7/7/7/7/7/7 b";
    CHECK_THAT(reason(empty, "C5 D4", "D4"),
               Catch::StartsWith("This leaves the key point to White. D4 was better."));
    CHECK_THAT(reason(empty, "B6 F2", "C5"),
               Catch::StartsWith("This needs no answer, so White is free to play F2."));
    CHECK_THAT(reason(empty, "B6 D4", "C5"), Catch::StartsWith("C5 was better."));
    CHECK_THAT(reason(empty, "pass C3", "D4"), Catch::StartsWith("It is too early to pass."));
    CHECK_THAT(reason("7/7/2XX3/7/7/7/7 b", "C4 D3", "E3"), Catch::Contains("empty triangle"));
    CHECK_THAT(reason("7/7/2XX3/3O3/7/7/7 b", "C4 D3", "E3"), !Catch::Contains("empty triangle"));

    auto neutral = at("7/7/7/7/7/1O5/7 b");
    neutral.ownership_after_best = neutral.ownership_after_played = owned("");
    CHECK_THAT(neutral.explain("B6 B5", "F5").reason.english(), Catch::Contains("to take the open ground"));
    CHECK_THAT(neutral.explain("B6 B5", "D2").reason.english(), Catch::StartsWith("D2 was bigger."));

    auto settled = at(empty);
    settled.ownership_after_best = settled.ownership_after_played = owned("XXX.OOO/XXX.OOO");
    CHECK_THAT(settled.explain("B6 D3", "D2").reason.english(), Catch::Contains("Black was already safe"));
    CHECK_THAT(settled.explain("B6 D3", "C5").reason.english(), !Catch::Contains("already safe"));
    CHECK_THAT(settled.explain("F6 D3", "D2").reason.english(),
               Catch::Contains("cannot be expected to live"));
}

TEST_CASE("stones that die far apart are not called one group") {
    auto apart = at("7/XX5/7/7/7/6X/7 b");
    apart.ownership_after_best = owned("......./XX...../......./......./......./......X");
    apart.ownership_after_played = owned("......./OO...../......./......./......./......O");
    CHECK_THAT(apart.explain("D4 D3", "C6").reason.english(),
               Catch::StartsWith("This gives up the 2 stones at A6, which a move at C6 would have saved."));
}

TEST_CASE("a hint says what the move does, and roughly where") {
    const auto idea = [](const testing::CoachCase& board, const char* move) {
        return kind().coach.aim(*board.view(), testing::line_of_moves(move)).idea.english();
    };
    const auto contact = at("7/7/7/2XO3/7/7/7 b");
    CHECK(idea(contact, "D5") == "bend round the enemy stone in the centre");
    CHECK(idea(contact, "E4") == "attach to the enemy stone in the centre");
    CHECK(idea(contact, "B4") == "extend on the left side");
    CHECK(idea(contact, "F2") == "play in the lower right");
    CHECK(idea({kind(), {{{"size", "19"}}}}, "Q16") == "take the empty corner in the upper right");
}

}  // namespace qiguan::go
