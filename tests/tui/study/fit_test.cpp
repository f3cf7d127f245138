// The coach's screens for every game on every display. Driver::screen fails on whatever overflows.
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/match/match_record.h"
#include "games/catalog.h"
#include "tests/support/testing.h"
#include "tests/tui/driver.h"
#include "tui/screens/home.h"
#include "tui/study/open_record.h"
#include "tui/study/review_screen.h"
#include "tui/study/viewer.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

// Random moves, with more of everything around them than any panel holds.
Record crowded_record(const GameKind& kind, int moves) {
    Random random(1);
    Match match = testing::must(Match::start(kind, {}));
    std::vector<Choice> first_choices;
    while (match.move_count() < moves && !match.over()) {
        const Seat seat = next_to_act(match.status());
        const std::vector<Choice> choices = match.view(seat).game().choices(seat);
        if (match.move_count() == 0) first_choices = choices;
        testing::must(match.play(seat, {random.pick(choices).action}));
    }
    Record record = testing::must(to_record(match));
    const std::string words = "A remark that goes on and on, and on and on, far past the edge of any panel. ";
    record.players = {words, words};
    record.result = record.event = words;
    record.remarks = {Message::verbatim(words), Message::verbatim(words)};
    const auto start = static_cast<MoveTree::Id>(match.log().size() - match.move_count());
    record.tree.comment(start) = words + words + words + words + words;
    for (const Choice& choice : first_choices)
        testing::must(record.tree.add(start, record.tree[start + 1].seat, choice.action));
    return record;
}

// Opens what each key leads to, and comes back.
void link_options(Driver& driver, std::string_view keys) {
    for (const char key : keys) {
        const std::string before = driver.screen();
        driver.type({&key, 1});
        CAPTURE(key);
        CHECK(driver.screen() != before);
        driver.press(Key::Code::escape);
    }
}

}  // namespace

TEST_CASE("the viewer, the analysis and the review fit every display") {
    const Display display = GENERATE(from_range(all_displays()));
    for (const GameKind* kind : catalog()) {
        CAPTURE(kind->id);
        Driver driver(display);
        Record record = crowded_record(*kind, 8);
        record.fault = bad_move(9, "z99", msg("That is no move."));
        open_viewer(driver.shell(), *kind, record);
        driver.type("\n");
        link_options(driver, "\t?v:ioes\n");
        driver.type("2ba");
        driver.wait_for("% ");
        driver.type("aw");
        for (int move = 0; move < 9; ++move) driver.press(Key::Code::right);
        CHECK(driver.shows("z99"));

        open_review(driver.shell(), *kind, record, std::nullopt, Seat::first, {.move_time = Milliseconds(1)});
        CHECK(driver.shows(tr(msg("Who is ahead"))));
        driver.wait_until([&] { return !driver.shows(tr(msg("stop early"))); });
        driver.press(Key::Code::home);
        for (int move = 0; move < 8; ++move) driver.press(Key::Code::right);
        for (int row = 0; row < 8; ++row) driver.press(Key::Code::down);
        // So few random moves of Junqi need not hold a mistake to show or to try again.
        link_options(driver, kind->layouts && !driver.shows(tr(msg("Why"))) ? "\t?osv" : "\t?wtosv");
    }
}

TEST_CASE("the study menu, the editor, the lists and the results fit every display") {
    const Display display = GENERATE(from_range(all_displays()));
    const testing::TemporaryFolder folder;
    const std::string long_name(150, 'n');
    Driver driver(display);
    driver.shell().open<HomeScreen>();
    driver.type("s");
    for (int row = 0; row < 8; ++row) driver.press(Key::Code::down);
    link_options(driver, "139");
    for (std::size_t game = 0; game < catalog().size(); ++game) {
        driver.type(std::to_string(4 + game));
        link_options(driver, catalog()[game]->options.size() <= catalog()[game]->editor.options.size()
                                 ? "\t?p:o"
                                 : "\t?p:og");
        for (std::size_t piece = 0; piece < catalog()[game]->editor.palette.size(); ++piece)
            driver.type("]\n");
        driver.type("ctq");
    }
    open_path(driver.shell(), folder.write(long_name, "(;GM[1]PB[" + long_name + "];B[aa])(;GM[1];B[bb])"));
    driver.type("nobody");
    CHECK(driver.shows(tr(msg("Nothing matches."))));
}

}  // namespace qiguan::tui
