// Stops the real program at random moments of a game with a clock, for longer in all than the clock holds.
#include <fmt/format.h>

#include <chrono>
#include <csignal>
#include <cstddef>
#include <string>
#include <thread>
#include <vector>

#include "core/storage/save.h"
#include "games/catalog.h"
#include "tests/bench/soak/soak.h"
#include "tests/catalog/variants.h"
#include "tests/e2e/home.h"

namespace qiguan::testing {
namespace {

using std::chrono::steady_clock;

constexpr int stops_per_game = 10;
constexpr Milliseconds clock_time{10'000};
constexpr int shortest_stop_ms = 1000;

Match saved_game(const std::string& path) {
    return must_be_whole(read_save(catalog(), contents_of(path)));
}

// The clocks may be charged no more than the time in which the program ran.
void play_through_stops(const Variant& variant, Random& random) {
    CAPTURE(variant.name);
    Match game =
        must(Match::start(*variant.kind, {.setup = {variant.options}, .clock = TimeControl{clock_time}}));
    wander(game, random, 3);  // past any set-up
    const Home home;
    const std::string path = home.folder.write("game.qiguan", write_save(game));
    const std::size_t first = game.log().size();
    wander(game, random, stops_per_game);

    const bool has_curtain = variant.secrecy() == Secrecy::per_seat;
    const auto start = steady_clock::now();
    steady_clock::duration stopped{};
    Terminal terminal = home.open({"open", path});
    terminal.wait_for(has_curtain ? "Pass the keyboard" : "Tab menu");
    for (std::size_t index = first; index < game.log().size(); ++index) {
        if (has_curtain) terminal.type(index == first ? "\r" : "\r\r");
        std::this_thread::sleep_for(Milliseconds(random.below(50)));
        const Milliseconds pause(shortest_stop_ms + random.below(shortest_stop_ms));
        terminal.process().signal(SIGSTOP);
        std::this_thread::sleep_for(pause);
        stopped += pause;
        terminal.process().signal(SIGCONT);
        terminal.type(':' + game.log()[index].entry().action + '\r');
        terminal.wait_until("the move", [&] { return saved_game(path).log().size() > index; });
    }
    terminal.type(":quit\r");
    REQUIRE(terminal.wait_for_exit() == 0);
    REQUIRE(terminal.unrestored_modes().empty());
    const Match ended = saved_game(path);
    Milliseconds charged{0};
    for (const Seat seat : ended.seats()) charged += clock_time - ended.clocks()->left(seat);
    REQUIRE(charged <= steady_clock::now() - start - stopped + Milliseconds(shortest_stop_ms / 2));
}

TEST_CASE("suspensions") {
    const std::vector<Variant> variants = main_variants();
    Random random(1);
    const int games = share_of(static_cast<int>(variants.size()));
    for (int game = 0; game < games; ++game) play_through_stops(variants[game], random);
    fmt::print("{} suspensions of 1 to 2 s, and none was charged to a clock.\n", games * stops_per_game);
}

}  // namespace
}  // namespace qiguan::testing
