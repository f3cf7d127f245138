#include <string>
#include <string_view>

#include "games/junqi/common/rules/names.h"
#include "games/junqi/two/rules/notation.h"
#include "tests/games/junqi/two/game_copies.h"

namespace qiguan::junqi {
namespace {

using Catch::Contains;
using testing::must;
using testing::refusal;

// The front ranks are GIACE and dagec, from file a.
GameCopies dark_table() {
    GameCopies copies("dark", "");
    copies.play("layout " + red_layout + " layout " + blue_layout);
    return copies;
}

Point point_named(std::string_view name) {
    return point_of(*read_square(name));
}

std::string candidates_on(const GameCopies& copies, std::string_view point) {
    const KindSet kinds = copies.state(Seat::first).deductions()->candidates(*read_square(point));
    std::string letters;
    for (const Kind kind : all_kinds)
        if ((kinds & only(kind)) != 0) letters += letter_of(kind);
    return letters;
}

TEST_CASE("a dark battle tells only its outcome") {
    const GameCopies copies = dark_table();
    const auto hidden = copies.view(Seat::first).clone();
    CHECK(copies.play("c6-c7") == "c6-c7 wins");
    const MoveInfo played = must(hidden->apply(Seat::first, "c6-c7 wins"));
    CHECK(played.detail.english() == "The red Marshal takes the blue piece.");
    CHECK(played.reveals);
    CHECK(hidden->position() ==
          R"(?????/?????/?1?1?/??1??/?1?1?/??A??/GI1CE/D1H1F/KB1CG/F1I1E/IJKDH/HLJGJ b)");
    CHECK_THAT(refusal(hidden->judge(Seat::second, "b7-c7")), Contains("Only the referee"));
}

TEST_CASE("a fallen marshal shows its flag") {
    const GameCopies copies = dark_table();
    CHECK(copies.play("c6-c7 b7-c7") == "b7-c7 both flag:b1 flag:d12");
    CHECK(copies.view(Seat::first).position().starts_with("???l?/"));
    CHECK(copies.view(Seat::first).scene({}).at(point_named("b1")).piece->exposed);
    CHECK(copies.view(Seat::first).scene({}).sides[Seat::second].pieces.front().name.english() == "Marshal");
    CHECK(candidates_on(copies, "b12") == "bcdefghijk");
}

TEST_CASE("the helper narrows a piece down by its place, its moves and its battles") {
    const GameCopies copies = dark_table();
    CHECK(candidates_on(copies, "a7") == "abcdefghi");
    CHECK(candidates_on(copies, "b12") == "abcdefghijkl");
    copies.play("e6-e7");
    CHECK(candidates_on(copies, "e7") == "abcd");
    copies.play("a11-b10 d6-e6 e7-e6");
    CHECK(candidates_on(copies, "b10") == "abcdefghik");

    ViewOptions view_options{.seat = Seat::first, .cursor = point_named("b10")};
    CHECK(copies.view(Seat::first).scene(view_options).help.back().english() ==
          "b10 has moved, but never fought.");
    view_options.preferences = {{"helper", "on"}};
    CHECK(copies.view(Seat::first).scene(view_options).help.back().english() == "Cpt3 Ltn2 Eng1 Bomb");
}

TEST_CASE("the helper counts the army") {
    // Only the marshal beats a general, so nothing else can be the marshal.
    const GameCopies copies("dark", "1l3/5/5/5/5/a1i1b/B4/5/5/5/4H/1L3 r");
    copies.play("a6-a7 c7-a6");
    CHECK(candidates_on(copies, "a7") == "a");
    CHECK(candidates_on(copies, "a6") == "i");
    CHECK(candidates_on(copies, "e7") == "bcdefghik");
    CHECK(candidates_on(copies, "b12") == "l");
}

TEST_CASE("a seat refuses a report that its view proves false, and stays as it was") {
    const GameCopies copies = dark_table();
    Game& view = copies.view(Seat::first);
    const std::string before = view.position();
    for (const char* event :
         {"c6-c7", "c6-c7 loses", "c6-c7 both", "c6-b5 wins", "c6-c7 wins flag:d12",
          "c6-c7 wins blue-flag-taken", "c6-b5 blue-immobile", "c6-c7 both flag:b1 flag:a12",
          "c6-c7 both flag:b1 flag:c9", "c6-c7 wins wins", "c6-b5 red-bomb", "ready", ""}) {
        INFO(event);
        CHECK_FALSE(view.apply(Seat::first, event));
    }
    CHECK(view.position() == before);
    copies.play("c6-b5");
    CHECK_FALSE(view.apply(Seat::second, "b12-b11"));
    CHECK_FALSE(copies.referee().apply(Seat::second, "a7-a6 loses"));
}

TEST_CASE("a guess follows its piece and stays in one seat's copy") {
    const GameCopies copies = dark_table();
    const Scene scene = copies.view(Seat::first).scene({.seat = Seat::first, .cursor = point_named("a7")});
    REQUIRE(scene.shortcuts.size() == 1);
    copies.play(Seat::first, scene.shortcuts.front().menu.front().action);
    copies.play("c6-b5 a7-b8");
    const auto piece_on_b8 = [](const Game& game) { return *game.scene({}).at(point_named("b8")).piece; };
    CHECK(piece_on_b8(copies.view(Seat::first)).guessed);
    CHECK(piece_on_b8(copies.view(Seat::first)).hanzi == "司");
    CHECK(piece_on_b8(copies.referee()).hanzi == "旅长");
    CHECK(must(copies.view(Seat::first).parse(Seat::first, "Guess B8 炸弹")).text == "guess b8 bomb");
    CHECK_THAT(copies.refusal_of("guess a6 bomb"), Contains("no hidden enemy piece"));
    copies.play(Seat::first, "guess b8 none");
    CHECK(piece_on_b8(copies.view(Seat::first)).letters.empty());
}

TEST_CASE("a seat notes how each enemy piece behaves in front of its own") {
    const GameCopies copies("dark", "1l3/5/5/5/5/c1d1e/A1B1H/5/5/5/5/1L3 b");
    const auto conduct_on = [&](std::string_view point) {
        return copies.state(Seat::first).deductions()->at(*read_square(point)).conduct;
    };
    copies.play("e7-e6");
    CHECK(conduct_on("e6") == conduct_bit(Act::attacked, Look::unmoved));
    CHECK(conduct_on("a7") == 0);
    copies.play("c6-c7 a7-b8");
    CHECK(conduct_on("b8") ==
          (conduct_bit(Act::declined, Look::unmoved) | conduct_bit(Act::retreated, Look::unmoved) |
           conduct_bit(Act::declined, Look::big_winner) | conduct_bit(Act::retreated, Look::big_winner)));
    copies.play("a6-a2 e6-e2");
    CHECK((conduct_on("e2") & conduct_bit(Act::approached, Look::moved)) != 0);
}

TEST_CASE("a piece's look follows it, and dies with it") {
    const GameCopies copies("dark", "1l3/5/5/5/5/g1h1k/D3I/5/5/5/5/1L3 r");
    const auto look_on = [&](std::string_view point, Kind kind) {
        return copies.state(Seat::second).exposure().look(kind, *read_square(point));
    };
    CHECK(look_on("a6", brigadier) == Look::unmoved);
    copies.play("a6-a7 e7-e8");
    CHECK(look_on("a7", brigadier) == Look::middling_winner);
    CHECK(look_on("e8", bomb) == Look::moved);
    copies.play("a7-c7 e8-e7 e6-a2");
    CHECK(look_on("c7", brigadier) == Look::middling_veteran);
    CHECK(look_on("a2", engineer) == Look::engineer);
    copies.play("e7-c7");
    CHECK(look_on("c7", brigadier) == Look::unmoved);
}

}  // namespace
}  // namespace qiguan::junqi
