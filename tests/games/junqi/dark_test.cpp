#include "games/junqi/engine/army_sampler.h"
#include "games/junqi/rules/names.h"
#include "games/junqi/rules/notation.h"
#include "tests/games/junqi/table.h"

namespace qiguan::junqi {
namespace {

using Catch::Contains;
using testing::must;
using testing::refusal;

// The front ranks are GIACE and dagec, from file a.
Table dark_table() {
    Table table("dark", "");
    table.play("layout " + red_layout + " layout " + blue_layout);
    return table;
}

Point point_named(std::string_view name) {
    return point_of(*read_square(name));
}

std::string candidates_on(const Table& table, std::string_view point) {
    const KindSet kinds = table.state(Seat::first).dossier()->candidates(*read_square(point));
    std::string letters;
    for (const Kind kind : all_kinds)
        if ((kinds & only(kind)) != 0) letters += letter_of(kind);
    return letters;
}

TEST_CASE("a dark battle tells only its outcome") {
    const Table table = dark_table();
    const auto hidden = table.view(Seat::first).clone();
    CHECK(table.play("c6-c7") == "c6-c7 wins");
    const MoveInfo played = must(hidden->apply(Seat::first, "c6-c7 wins"));
    CHECK(played.detail.english() == "The red Marshal takes the blue piece.");
    CHECK(played.reveals);
    CHECK(hidden->position() ==
          R"(?????/?????/?1?1?/??1??/?1?1?/??A??/GI1CE/D1H1F/KB1CG/F1I1E/IJKDH/HLJGJ b)");
    CHECK_THAT(refusal(hidden->judge(Seat::second, "b7-c7")), Contains("Only the referee"));
}

TEST_CASE("a fallen marshal shows its flag") {
    const Table table = dark_table();
    CHECK(table.play("c6-c7 b7-c7") == "b7-c7 both flag:b1 flag:d12");
    CHECK(table.view(Seat::first).position().starts_with("???l?/"));
    CHECK(table.view(Seat::first).scene({}).at(point_named("b1")).piece->exposed);
    CHECK(table.view(Seat::first).scene({}).sides[Seat::second].pieces.front().name.english() == "Marshal");
    CHECK(candidates_on(table, "b12") == "bcdefghijk");
}

TEST_CASE("the helper narrows a piece down by its place, its moves and its battles") {
    const Table table = dark_table();
    CHECK(candidates_on(table, "a7") == "abcdefghi");
    CHECK(candidates_on(table, "b12") == "abcdefghijkl");
    table.play("e6-e7");
    CHECK(candidates_on(table, "e7") == "abcd");
    table.play("a11-b10 d6-e6 e7-e6");
    CHECK(candidates_on(table, "b10") == "abcdefghik");

    ViewOptions view_options{.seat = Seat::first, .cursor = point_named("b10")};
    CHECK(table.view(Seat::first).scene(view_options).help.empty());
    view_options.preferences = {{"helper", "on"}};
    CHECK(table.view(Seat::first).scene(view_options).help.back().english() == "Cpt3 Ltn2 Eng1 Bomb");
}

TEST_CASE("the helper counts the army") {
    // Only the marshal beats a general, so nothing else can be the marshal.
    const Table table("dark", "1l3/5/5/5/5/a1i1b/B4/5/5/5/4H/1L3 r");
    table.play("a6-a7 c7-a6");
    CHECK(candidates_on(table, "a7") == "a");
    CHECK(candidates_on(table, "a6") == "i");
    CHECK(candidates_on(table, "e7") == "bcdefghik");
    CHECK(candidates_on(table, "b12") == "l");
}

TEST_CASE("a seat refuses a report that its view proves false, and stays as it was") {
    const Table table = dark_table();
    Game& view = table.view(Seat::first);
    const std::string before = view.position();
    for (const char* event :
         {"c6-c7", "c6-c7 loses", "c6-c7 both", "c6-b5 wins", "c6-c7 wins flag:d12",
          "c6-c7 wins blue-flag-taken", "c6-b5 blue-immobile", "c6-c7 both flag:b1 flag:a12",
          "c6-c7 both flag:b1 flag:c9", "c6-c7 wins wins", "c6-b5 red-bomb", "ready", ""}) {
        INFO(event);
        CHECK_FALSE(view.apply(Seat::first, event));
    }
    CHECK(view.position() == before);
    table.play("c6-b5");
    CHECK_FALSE(view.apply(Seat::second, "b12-b11"));
    CHECK_FALSE(table.referee().apply(Seat::second, "a7-a6 loses"));
}

TEST_CASE("a guess follows its piece and stays in one seat's copy") {
    const Table table = dark_table();
    const Scene scene = table.view(Seat::first).scene({.seat = Seat::first, .cursor = point_named("a7")});
    REQUIRE(scene.shortcuts.size() == 1);
    table.play(Seat::first, scene.shortcuts.front().menu.front().action);
    table.play("c6-b5 a7-b8");
    const auto piece_on_b8 = [](const Game& game) { return *game.scene({}).at(point_named("b8")).piece; };
    CHECK(piece_on_b8(table.view(Seat::first)).guessed);
    CHECK(piece_on_b8(table.view(Seat::first)).hanzi == "司");
    CHECK(piece_on_b8(table.referee()).hanzi == "旅长");
    CHECK(must(table.view(Seat::first).parse(Seat::first, "Guess B8 炸弹")).text == "guess b8 bomb");
    CHECK_THAT(table.objection("guess a6 bomb"), Contains("no hidden enemy piece"));
    table.play(Seat::first, "guess b8 none");
    CHECK(piece_on_b8(table.view(Seat::first)).letters.empty());
}

TEST_CASE("every sampled army explains what was seen") {
    const Table table = dark_table();
    table.play("e6-e7 a7-a6 c6-c7 b7-c7");
    const Dossier& dossier = *table.state(Seat::first).dossier();
    ArmySampler sampler(dossier, 1);
    KindSet seen_on_e7 = 0;
    for (int sample = 0; sample < 300; ++sample) {
        const Identities& army = sampler.next();
        ByKind<int> counts{};
        bool fits = true;
        for (int index = 0; index < army_size; ++index) {
            fits &= dossier.suspects()[index].may_be(army[index]);
            ++counts[army[index]];
        }
        REQUIRE((fits && counts == full_army));
        seen_on_e7 |= only(army[dossier.index_at(*read_square("e7"))]);
    }
    CHECK(seen_on_e7 == dossier.candidates(*read_square("e7")));
}

}  // namespace
}  // namespace qiguan::junqi
