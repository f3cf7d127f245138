#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "games/junqi/two/rules/notation.h"
#include "tests/games/junqi/two/game_copies.h"

namespace qiguan::junqi {
namespace {

using Catch::Contains;
using testing::must;
using testing::refusal;

// Red's piece on a6 faces Blue's on a7, and each side has a spare lieutenant.
std::string duel(char attacker, char defender) {
    return std::string("1l3/4h/5/5/5/") + defender + "4/" + attacker + "4/5/5/5/4H/1L3 r";
}

TEST_CASE("the board has 133 edges, and 32 points on a railway") {
    int ends = 0;
    for (const Adjacency& point : adjacency) ends += std::popcount(point.neighbours);
    CHECK(ends == 2 * 133);
    CHECK(std::popcount(engineer_reach(*read_square("a2"), 0) & ~adjacency[*read_square("a2")].neighbours) ==
          32 - 3);
}

TEST_CASE("perft from the usual start") {
    CHECK(must(kind().perft({}, 3)) == 36433);
}

TEST_CASE("perft matches the reference counts") {
    const auto path = testing::data_path("junqi/perft.txt");
    if (!path) return;
    const std::string text = testing::contents_of(*path);
    int positions = 0;
    for (const std::string_view line : Lines(text)) {
        if (line.empty() || line.starts_with('#')) continue;
        const auto fields = split(line, ';');
        const std::string position(fields[1]);
        INFO(fields[0]);
        int depth = 0;
        for (const std::string_view count : split_words(fields[2]))
            CHECK(must(kind().perft({.position = position}, ++depth)) == parse_unsigned(count));
        CHECK(must(kind().perft({{{"mine-rule", "goes"}}, position}, 4)) ==
              parse_unsigned(split_words(fields[4])[1]));
        ++positions;
    }
    CHECK(positions == 8);
}

TEST_CASE("battles follow the table") {
    const std::vector<std::pair<std::string, std::string>> battles{
        {"Ab", "wins"}, {"Ba", "loses"}, {"Cc", "both"}, {"Aj", "loses"}, {"Ij", "wins"}, {"Kj", "both"},
        {"Ak", "both"}, {"Ka", "both"},  {"Kk", "both"}, {"Ia", "loses"}, {"Ii", "both"}, {"Hi", "wins"}};
    for (const auto& [pair, outcome] : battles) {
        INFO(pair);
        CHECK(GameCopies("open", duel(pair[0], pair[1])).play("a6-a7") == "a6-a7 " + outcome);
    }
    CHECK(GameCopies("open", duel('A', 'j'), {{"mine-rule", "goes"}}).play("a6-a7") == "a6-a7 both");
}

TEST_CASE("a bomb and a mine both go, and a mine that wins stays") {
    const GameCopies bombed("open", duel('K', 'j'));
    bombed.play("a6-a7");
    CHECK(bombed.referee().position() == "1l3/4h/5/5/5/5/5/5/5/5/4H/1L3 b");
    const GameCopies mined("open", duel('A', 'j'));
    mined.play("a6-a7");
    CHECK(mined.referee().position() == "1l3/4h/5/5/5/j4/5/5/5/5/4H/1L3 b");
}

TEST_CASE("every copy agrees on each ending, in each mode") {
    const std::string mode = GENERATE("open", "dark", "flip");
    const auto result_after = [&](const std::string& position, std::string_view moves) {
        const GameCopies copies(mode, position);
        copies.play(moves);
        return copies.result();
    };
    CHECK(result_after("1l3/1K2a/5/5/5/5/5/5/5/5/5/1L3 r", "b11-b12") == "first flag");
    CHECK(result_after("1l1a1/4j/5/5/5/b4/A4/5/5/5/5/1L3 r", "a6-a7") == "first no-pieces");
    CHECK(result_after("1l3/5/5/5/5/a4/A4/5/5/5/5/1L3 r", "a6-a7") == "draw no-pieces");
    CHECK(result_after("1l3/4a/5/5/5/5/5/5/5/5/3A1/1L3 r", "d2-d1") == "second no-pieces");
    CHECK(result_after("al3/j4/5/5/5/5/A4/5/5/5/5/1L3 r", "a6-a5") == "first no-moves");
    CHECK(result_after("al3/j4/5/5/5/5/A4/5/5/5/5/1L3 b", "") == "first no-moves");
    CHECK(result_after(duel('A', 'a') + " 68", "e2-e3") == "none");
    CHECK(result_after(duel('A', 'a') + " 69", "e2-e3") == "draw move-limit");
    CHECK(result_after(duel('A', 'a') + " 69", "a6-a7") == "none");
    CHECK(result_after(duel('A', 'a'), "e2-e3 e11-e10 e3-e2 e10-e11 e2-e3 e11-e10 e3-e2 e10-e11") ==
          (mode == "dark" ? "none" : "draw repetition"));
}

TEST_CASE("the quiet limit is an option, and a record may run on past it") {
    const GameCopies copies("open", duel('A', 'a'), {{"quiet-limit", "2"}, {"quiet-rule", "loses"}});
    copies.play("e2-e3");
    CHECK_FALSE(must(copies.referee().parse(Seat::second, "e11-e10")).warning.empty());
    copies.play("e11-e10");
    CHECK(copies.result() == "first move-limit");
    copies.play("a6-a7");
    CHECK(copies.result() == "none");
    CHECK_THAT(refusal(new_game(kind(), {{{"quiet-limit", "0"}}})), Contains("from 2 to 200"));
}

TEST_CASE("an illegal move is told which rule it breaks") {
    const GameCopies copies("open", "1l3/5/5/5/1a3/1b3/1A2C/1c3/5/E4/IJ3/1L1B1 r");
    const std::vector<std::pair<std::string, std::string>> objections{
        {"c4-c5", "no piece on c4"}, {"b7-c7", "not yours"},
        {"b2-c2", "mine never"},     {"b1-c1", "flag never"},
        {"d1-c1", "headquarters"},   {"b6-b5", "in a camp"},
        {"b6-b7", "mountains"},      {"a3-a2", "own piece"},
        {"e6-a6", "blocks"},         {"e6-d7", "Only an engineer"},
        {"e6-c4", "not one step"},   {"a2-a7", "blocks"},
        {"b6", "Say where"},         {"b6-b6", "two different"},
        {"f1-a13", "not a move"},    {"", "not a move"},
        {"b6-c6 x", "not a move"}};
    for (const auto& [move, words] : objections) CHECK_THAT(copies.refusal_of(move), Contains(words));
    CHECK_THAT(refusal(copies.referee().parse(Seat::second, "b7-c7")), Contains("not your turn"));
}

TEST_CASE("a move reads the same however it is typed") {
    const GameCopies copies("open", duel('A', 'b'));
    for (const char* typed :
         {"a6-a7", "A6A7", " a6 a7 ", "a6xa7", "ａ６－ａ７", "a6 - a7", "a6xa7, won", "a6xa7 胜"})
        CHECK(must(copies.referee().parse(Seat::first, typed)).text == "a6-a7");
}

TEST_CASE("a list of moves may have numbers, and keeps a layout with its word") {
    CHECK(kind().split_moves("0. Layout abc；1.a6-a7, 1... c3") ==
          std::vector<std::string>{"Layout abc", "a6-a7", "c3"});
}

TEST_CASE("a bad position is refused with its cause") {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"1l3/5 r", "12 ranks"},
        {"1l3/5/5/5/5/5/5/5/5/5/5/1L3", "side to move"},
        {"1l3/5/5/5/5/5/5/5/5/5/5/1L3 -", "side to move"},
        {"1l3/5/5/5/5/5/5/5/5/5/5/1L3 r x", "quiet plies"},
        {"1l3/6/5/5/5/5/5/5/5/5/5/1L3 r", "Rank 11"},
        {"1l3/5/5/5/5/5/5/5/5/5/4*/1L3 r", "Rank 2"},
        {"1l3/5/5/5/5/5/5/5/5/5/z4/1L3 r", "letters are a to l"},
        {"1l3/5/5/5/5/5/5/5/5/5/AA3/1L3 r", "too many"},
        {"1?3/5/5/5/5/5/5/5/5/5/5/1L3 r", "hides pieces"},
        {"5/5/5/5/5/5/5/5/5/5/5/5 r", "flag"}};
    for (const auto& [text, words] : faults)
        CHECK_THAT(refusal(new_game(kind(), {.position = text})), Contains(words));
    CHECK_THAT(refusal(new_game(kind(), {{{"mode", "dark"}}, duel('A', 'j')})), Contains("back two ranks"));
}

TEST_CASE("flip mode: the first flip gives its colour, and face-down pieces are walls") {
    const GameCopies copies("open", "*l4/5/5/5/5/*a*B3/*C4/5/5/*h4/5/*L4 -");
    CHECK(copies.view(Seat::first).position() == "*?4/5/5/5/5/*?*?3/*?4/5/5/*?4/5/*?4 -");
    CHECK(copies.play("a7") == "a7 blue-marshal");
    CHECK(copies.view(Seat::first).scene({}).sides[Seat::first].army == Seat::second);
    copies.play("a6");
    CHECK_THAT(copies.refusal_of("a7-b7"), Contains("face-down"));
    CHECK_THAT(copies.refusal_of("a7-a12"), Contains("face-down"));
    copies.play("a3");
    CHECK_THAT(copies.refusal_of("a6-a7"), Contains("would lose"));
    copies.play("b7 a7-a6 b7-c7 a6-c6 c7-c8 c6-c7 a1 c7-c8");
    CHECK(copies.result() == "first no-pieces");
}

TEST_CASE("flip mode: colours by two flips running") {
    const GameCopies copies("flip", "*l4/5/5/5/5/*a*B3/*C*d3/5/5/*h4/5/*L4 -", {{"colour-rule", "twice"}});
    copies.play("a7 b6 a6");
    CHECK_THAT(copies.refusal_of("a7-a8"), Contains("Nobody has a colour"));
    copies.play("a3");
    CHECK(copies.state(Seat::first).army_of(Seat::second) == blue);
    CHECK(copies.refusal_of("a6-a5") == "accepted");
}

TEST_CASE("flip mode: who may take the flag") {
    const std::string around = "5/5/5/5/2A2/1KlH1/2I2/5/5/5/h4/1L3 r";
    const auto takers = [&](const std::string& position, const std::string& rule) {
        const GameCopies copies("flip", position, {{"flag-taker", rule}});
        std::string found;
        for (const std::string from : {"c8", "b7", "d7", "c6"})
            if (copies.refusal_of(from + "-c7") == "accepted") found += from;
        return found;
    };
    CHECK(takers(around, "engineer") == "b7c6");
    CHECK(takers(around, "any") == "c8b7d7c6");
    CHECK(takers(around, "weakest") == "c6");
    CHECK(takers("*j4" + around.substr(1), "any").empty());
}

TEST_CASE("flip mode: a side is immobile only if no arrangement of the face-down pieces lets it move") {
    const GameCopies fixed("flip", "1*a1l1/j4/5/5/5/b4/A4/5/5/5/5/1L3 r");
    CHECK(fixed.play("a6-a7") == "a6-a7 wins blue-immobile");
    CHECK(fixed.result() == "first no-pieces");
    // For all that the players know, the marshal is on a11 and the mine in the headquarters.
    const GameCopies unsure("flip", "1*a1l1/*j4/5/5/5/b4/A4/5/5/5/5/1L3 r");
    CHECK(unsure.play("a6-a7") == "a6-a7 wins");
    CHECK(unsure.play("a11") == "a11 blue-mine blue-immobile");
}

TEST_CASE("a deal depends only on its seed, and no seat holds it") {
    const GameCopies one(Setup{.options = {{"mode", "flip"}}, .deal = 1});
    CHECK(one.referee().position() ==
          GameCopies(Setup{.options = {{"mode", "flip"}}, .deal = 1}).referee().position());
    CHECK(one.referee().position() !=
          GameCopies(Setup{.options = {{"mode", "flip"}}, .deal = 2}).referee().position());
    CHECK(one.view(Seat::second).position().find_first_not_of("*?1/ -") == std::string::npos);
    CHECK(one.referee().choices(Seat::first).size() == 50);
}

TEST_CASE("in random games the seats keep up with the referee") {
    const std::string mode = GENERATE("open", "dark", "flip");
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Random random(seed);
        Options options{{"mode", mode}};
        if (seed % 2 == 1)
            options.insert({{"mine-rule", "goes"}, {"colour-rule", "twice"}, {"flag-taker", "any"}});
        const GameCopies copies(Setup{.options = options, .deal = seed});
        while (copies.referee().status().phase == Phase::setup)
            copies.play("layout " + kind().layouts->random(random));
        while (copies.result() == "none") {
            const auto choices = copies.referee().choices(copies.turn());
            REQUIRE((choices == copies.view(copies.turn()).choices(copies.turn())));
            copies.play(random.pick(choices).action);
        }
        const std::string position = copies.referee().position();
        CHECK(must(new_game(kind(), {options, position}))->position() == position);
    }
}

}  // namespace
}  // namespace qiguan::junqi
