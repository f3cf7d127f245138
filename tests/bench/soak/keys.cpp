// Random keys, clicks and resizes into the real screens. The driver also fails on text that overflows.
#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "core/match/match_record.h"
#include "core/storage/save.h"
#include "tests/bench/soak/soak.h"
#include "tests/catalog/variants.h"
#include "tests/tui/driver.h"
#include "tui/screens/home.h"
#include "tui/study/open_record.h"

namespace qiguan::tui {
namespace {

constexpr int events_per_visit = 200;
constexpr Size largest_window{220, 70};

// Without a slash, no typed path leaves the folder.
constexpr std::u32string_view characters =
    U"abcdefghijklmnopqrstuvwxyzABCDEFGHPRSU0123456789 :?[]<>,.+-=炮二平五";
constexpr std::array commands{"undo", "redo", "hint", "pass",   "resign", "draw",    "save a", "pause",
                              "h2e2", "f5",   "D4",   "accept", "now",    "rematch", "layout", "help"};

void random_event(Driver& driver, Size& size, Random& random) {
    using Code = Key::Code;
    const Spot spot{random.below(size.width), random.below(size.height)};
    const int lot = random.below(100);
    if (lot < 2) {
        size = {smallest_window.width + random.below(largest_window.width - smallest_window.width),
                smallest_window.height + random.below(largest_window.height - smallest_window.height)};
        if (lot == 0) size = random.below(4) == 0 ? Size{1 + spot.x / 2, 1 + spot.y / 2} : smallest_window;
        driver.resize(size);
    } else if (lot < 4 || !size.holds(smallest_window)) {
        driver.resize(size = {std::max(size.width, smallest_window.width),
                              std::max(size.height, smallest_window.height)});
        driver.type(fmt::format(":{}\n", random.pick(commands)));
    } else if (lot < 5) {
        driver.press(Key::paste(random.pick(commands)));
    } else if (lot < 30) {
        driver.press({Code::click, 0, spot});
    } else if (lot < 45) {
        driver.press(Code::enter);
    } else if (lot < 75) {
        driver.press({static_cast<Code>(1 + random.below(static_cast<int>(Code::wheel_down))), 0, spot});
    } else {
        driver.press(Key::typed(random.pick(characters)));
    }
}

// Random keys seldom get far from the home menu, so most visits begin further in.
void open_some_screen(Driver& driver, const testing::TemporaryFolder& folder, Random& random) {
    constexpr int most_actions = 200;
    static const std::vector<testing::Variant> variants = testing::all_variants();
    const testing::Variant& variant = random.pick(variants);
    Match match = variant.start(random.next());
    testing::wander(match, random, random.below(most_actions));
    if (random.below(4) == 0) testing::finish(match, random);

    driver.shell().open<HomeScreen>();
    switch (random.below(5)) {
        case 0: return driver.play(variant.kind->id, {variant.options}, {false, true});
        case 1: return open_path(driver.shell(), folder.write("game.qiguan", write_save(match)));
        case 2: return replay_record(driver.shell(), match.view(Seat::first), to_record(match));
        case 3: return review_record(driver.shell(), match.view(Seat::first), to_record(match));
        default: return;
    }
}

// Goes back to the home menu whenever the program would end.
void visit(std::uint64_t seed) {
    CAPTURE(seed);
    Random random(seed);
    const Display display = random.pick(all_displays());
    Driver driver(display);
    driver.allow(U"炮二平五●○");  // typed, or chosen in the settings
    const testing::TemporaryFolder folder;
    const testing::ScopedVariable home("HOME", folder.path());
    const testing::ScopedVariable no_sound("ALSA_CONFIG_PATH", folder.write("no-sound.conf", "\n"));
    // So deep that the file picker does not climb out.
    std::filesystem::current_path(
        std::filesystem::path(folder.write("1/2/3/4/5/6/7/8/9/game.sgf", "(;SZ[9];B[ee](;W[cc])(;W[gg]))"))
            .parent_path());

    Size size = display.size;
    open_some_screen(driver, folder, random);
    for (int event = 0; event < events_per_visit; ++event) {
        testing::Watchdog::feed();
        random_event(driver, size, random);
        if (driver.shell().finished()) driver.shell().open<HomeScreen>();
    }
}

// Random keys host games and dial addresses, so they get a network of their own, with nothing on it. That
// must happen before any thread starts.
const bool is_cut_off = unshare(CLONE_NEWNET) == 0 || unshare(CLONE_NEWUSER | CLONE_NEWNET) == 0;

TEST_CASE("keys") {
    if (!is_cut_off) FAIL("this system lets no process have a network of its own");
    const int visits = testing::share_of(100'000 / events_per_visit);
    const testing::Watchdog watchdog;
    const std::filesystem::path start = std::filesystem::current_path();
    testing::HeapWatch heap;
    for (int number = 0; number < visits; ++number) {
        try {
            visit(number);
        } catch (const Catch::TestFailureException&) {  // NOLINT(bugprone-empty-catch)
            // It has been reported, and the other visits may find more.
        }
        std::filesystem::current_path(start);
        heap.display(number, visits);
    }
    fmt::print("{} keys, clicks and resizes.\n", visits * events_per_visit);
    heap.report();
}

}  // namespace
}  // namespace qiguan::tui
