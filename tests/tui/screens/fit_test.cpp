// Every screen on every display. Driver::screen fails on whatever overflows or would be misaligned.

#include <cstddef>
#include <string>
#include <vector>

#include "games/catalog.h"
#include "tests/support/testing.h"
#include "tests/tui/driver.h"
#include "tui/screens/home.h"
#include "tui/screens/settings.h"
#include "tui/translation.h"
#include "tui/widgets/board.h"

namespace qiguan::tui {
namespace {

using Code = Key::Code;

// Shows every row's help, and with `adjusting` its next few values.
void walk_rows(Driver& driver, int rows, int adjustments = 0) {
    for (int row = 0; row < rows; ++row) {
        driver.press(Code::down);
        for (int step = 0; step < adjustments; ++step) driver.press(Code::right);
        for (int step = 0; step < adjustments; ++step) driver.press(Code::left);
    }
}

// The default, and each other value of the game's first option: sizes, modes, odds.
std::vector<Setup> setups_to_draw(const GameKind& kind) {
    std::vector<Setup> setups{{}};
    if (kind.options.empty()) return setups;
    const Option& option = kind.options.front();
    for (const OptionValue& value : option.values)
        if (value.id != option.fallback && setups.size() < 3) setups.push_back({{{option.id, value.id}}});
    return setups;
}

// Random moves, up to the end of the game or the limit.
std::string random_moves(const GameKind& kind, const Setup& setup, int limit, Random& random) {
    const auto referee = testing::must(new_game(kind, setup));
    std::string moves;
    for (int ply = 0; ply < limit && !referee->status().outcome && referee->status().phase != Phase::counting;
         ++ply) {
        const Seat seat = next_to_act(referee->status());
        const auto choices = referee->status().phase == Phase::setup
                                 ? testing::must(new_game(kind, setup, seat))->choices(seat)
                                 : referee->choices(seat);
        const std::string action = random.pick(choices).action;
        testing::must(referee_apply(*referee, seat, action));
        moves += action + " ";
    }
    return moves;
}

}  // namespace

TEST_CASE("the menus, forms and help fit every display") {
    const Display display = GENERATE(from_range(all_displays()));
    const bool is_smallest = display.size == smallest_window;
    Driver driver(display);
    driver.shell().open<HomeScreen>();
    walk_rows(driver, is_smallest ? 12 : 1);
    for (const char* digit : {"1", "2", "3", "4", "f"}) {
        driver.type(digit);
        CHECK(driver.shows(tr(msg("Start the game"))));
        walk_rows(driver, is_smallest ? 14 : 1, 2);
        driver.press(Code::escape);
    }

    driver.type("?");
    for (std::size_t tab = 0; tab < catalog().size() + 3; ++tab) {
        while (driver.shows(tr(msg("more below")))) driver.type(" ");
        driver.press(Code::right);
    }
    driver.press(Code::escape);
    driver.type("7");
    CHECK(driver.shows(tr(msg("Saved games"))));
}

TEST_CASE("every page of settings fits") {
    Driver driver({.language = GENERATE("en", "zh")});
    open_settings(driver.shell());
    walk_rows(driver, 14);
    std::vector<Message> pages{msg("Boards"), msg("Sound")};
    for (const GameKind* kind : catalog()) pages.push_back(kind->title);
    for (const Message& page : pages) {
        if (!driver.shows(tr(msg("{0}...", page)))) continue;
        driver.click(tr(msg("{0}...", page)));
        CHECK(driver.shows(tr(msg("Settings  {0}", page))));
        walk_rows(driver, 4, 3);
        driver.press(Code::escape);
    }
}

TEST_CASE("every game fits every display from its start to its result") {
    const Display display = GENERATE(from_range(all_displays()));
    Random random(7);
    for (const GameKind* kind : catalog()) {
        for (const Setup& setup : setups_to_draw(*kind)) {
            for (const int plies : {0, 40, 160}) {
                Driver driver(display);
                driver.play(kind->id, setup, {}, random_moves(*kind, setup, plies, random));
                if (driver.shows(tr(msg("show my pieces")))) driver.type("\n");
                if (driver.shows(tr(msg("Rematch")))) continue;
                driver.type("n\nn\t");
                driver.click(tr(msg("Rotate")));
                driver.type(":zz\n:resign\n");
                // Among four, a team plays on until its second player gives up.
                for (int more = 0; kind->has_allies() && more < 2 && !driver.shows(tr(msg("Rematch")));
                     ++more) {
                    if (driver.shows(tr(msg("Press Enter, and pass the keyboard.")))) driver.type("\n\n");
                    driver.type(":resign\n");
                }
                CHECK(driver.shows(tr(msg("Rematch"))));
            }
        }
    }
}

}  // namespace qiguan::tui
