// Nothing at the board is played, replaced or shown without the player's word.
#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "core/storage/layout_library.h"
#include "core/storage/player_stats.h"
#include "core/storage/save_file.h"
#include "core/storage/save_list.h"
#include "games/catalog.h"
#include "tests/support/testing.h"
#include "tests/tui/driver.h"
#include "tui/screens/saves.h"
#include "tui/widgets/board.h"

namespace qiguan::tui {
namespace {

int saved_moves() {
    return list_saves(catalog()).at(0).summary->moves;
}

}  // namespace

TEST_CASE("pasted text never acts as keys, and a move or a position is offered as such") {
    Driver driver;
    driver.play("xiangqi", {}, {}, "h2e2 h9g7");
    driver.press(Key::paste("sudo apt update\n"));
    CHECK(driver.shows("Pasted text"));
    driver.press(Key::paste("\n"));
    driver.type("\n");
    CHECK(saved_moves() == 2);

    driver.press(Key::paste(" 马二进三\n"));
    CHECK(driver.shows(": 马二进三"));
    CHECK(saved_moves() == 2);
    driver.type("\n:");
    CHECK(saved_moves() == 3);
    driver.press(Key::paste("undo\nundo\n"));
    CHECK(driver.shows(": undo undo"));
    driver.press(Key::Code::escape);

    driver.press(Key::paste("---------------------------OX------XO--------------------------- X"));
    CHECK(driver.shows("Othello"));
    driver.type("\n");
    CHECK(driver.shows("2 discs"));
    CHECK(saved_moves() == 3);
}

TEST_CASE("a point that is chosen with nothing in hand plays only what was offered for it") {
    for (const GameKind* kind : catalog()) {
        for (const char* mode : {"open", kind->has_allies() ? "dark" : "flip"}) {
            const Options options = kind->layouts ? Options{{"mode", mode}} : Options{};
            Match match = testing::must(Match::start(*kind, {.setup = {options}}));
            Random random(1);
            for (int ply = 0; ply < 20 && !match.over(); ++ply) {
                const SeatView& view = match.view(next_to_act(match.status()));
                const Scene scene = view.game().scene({.seat = view.seat()});
                const std::vector<Choice> choices = view.game().choices(view.seat());
                for (int index = 0; index < std::ssize(scene.cells); ++index) {
                    const auto text = Board(nullptr).choose(scene.point(index), scene, choices);
                    const bool is_offered =
                        std::ranges::count(choices, std::vector{scene.point(index)}, &Choice::picks) > 0;
                    if (text && !is_offered && view.read(*text)) FAIL(kind->id << " plays " << *text);
                }
                testing::must(match.play(view.seat(), {random.pick(choices).action}));
            }
        }
    }
    Driver driver;
    driver.play("xiangqi");
    driver.type("k\n");
    CHECK(driver.shows("There is no piece on e4."));
}

TEST_CASE("an estimate goes with the position that is undone") {
    Driver driver(Display{{120, 40}});
    driver.play("xiangqi", {}, {}, "h2e2");
    driver.type("e");
    driver.wait_for("Estimate:");
    driver.type("u");
    CHECK_FALSE(driver.shows("Estimate"));
}

TEST_CASE("an offer is answered beside the answerer's own army") {
    Driver driver;
    driver.play("junqi", {{{"mode", "dark"}}}, {},
                "layout giacedhfkbcgfieijkdhhljgj layout giacedhfkbcgfieijkdhhljgj");
    driver.type("\n:draw\n");
    CHECK_FALSE(driver.shows("Decline"));
    driver.type(":a6-b5\n\n");
    CHECK(driver.shows("Pass the keyboard to Blue"));
    driver.type("\ny");
    CHECK(driver.shows("It is a draw."));
}

TEST_CASE("a layout replaces another of its name only when the player says so") {
    const GameKind& junqi = *testing::must(find_game(catalog(), "junqi"));
    Driver driver;
    driver.play("junqi", {}, {false, true});
    driver.type("so\nWall\n");
    const std::string first = testing::must(own_layouts(junqi)).at(0).text;
    driver.type("qso\nwall\n");
    CHECK(driver.shows("already"));
    driver.type("\n");
    CHECK(testing::must(own_layouts(junqi)).at(0).text == first);
    CHECK_FALSE(keep_layout(junqi, " WALL ", first));
    driver.type("\nwall\ny");
    const std::vector<NamedLayout> layouts = testing::must(own_layouts(junqi));
    REQUIRE(layouts.size() == 1);
    CHECK(layouts[0].text != first);
}

TEST_CASE("the result says so when it could not be counted") {
    Driver driver(Display{{120, 40}});
    std::filesystem::create_directories(results_path());
    driver.play("othello", {}, {false, true}, "e6 f4 e3 f6 g5 d6 e7 f5");
    driver.type(":c5\n");
    CHECK(driver.shows("not in your results"));
}

TEST_CASE("a long list of saves scrolls, wraps round and deletes the chosen one") {
    Driver driver;
    std::filesystem::create_directories(saves_folder());
    for (int number = 100; number < 160; ++number) {
        const std::string path = saves_folder() + "/save" + std::to_string(number);
        std::ofstream(path) << "qiguan-save 1\ngame othello\nstate 0 playing first\nend\n";
        std::filesystem::last_write_time(
            path, std::filesystem::file_time_type() - std::chrono::hours(number + 1'000'000));
    }
    driver.shell().open<SavesScreen>();
    driver.type("k");
    CHECK(driver.shows("> save159"));
    driver.type("j" + std::string(30, 'j'));
    CHECK(driver.shows("> save130"));
    driver.type("dy");
    CHECK(driver.shows("> save131"));
    CHECK_FALSE(std::filesystem::exists(saves_folder() + "/save130"));
    driver.click("save129");
    CHECK(driver.shows("Black to move"));
}

TEST_CASE("a canvas keeps joiners and every accent of a letter") {
    const std::string text = "👨\u200d👩\u200d👧 می\u200cخواهم e\u0323\u0302";
    Canvas canvas({40, 1});
    canvas.write({0, 0}, text);
    CHECK(canvas.row(0) == text);
}

}  // namespace qiguan::tui
