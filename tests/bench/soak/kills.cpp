// Kills the real program at random moments while moves are typed into it, and opens the save each time.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstddef>
#include <deque>
#include <span>
#include <string>
#include <thread>
#include <vector>

#include "core/base/text.h"
#include "core/storage/save.h"
#include "games/catalog.h"
#include "tests/bench/soak/soak.h"
#include "tests/catalog/variants.h"
#include "tests/e2e/home.h"

namespace qiguan::testing {
namespace {

constexpr int actions_per_game = 50;
constexpr int most_moves_per_life = 8;
// About twice the time in which a move is saved and drawn, so a kill may come at any point of that.
constexpr int longest_gap_microseconds = 8000;

// How many entries of the game's log the screen's list of moves has reached.
std::size_t entries_shown(const Terminal& terminal, const Match& game) {
    std::size_t shown = 0;
    std::string numbered;  // the last move that has a number before it
    for (std::size_t index = 0, moves = 0; index < game.log().size(); ++index) {
        if (!game.log()[index].is_move()) continue;
        const std::string name = game.log()[index].info().names.front().english().substr(0, 5);
        const bool is_reply = game.kind().numbers_pairs && moves % 2 == 1;
        if (!is_reply)
            numbered = fmt::format(" {}. {}", (game.kind().numbers_pairs ? moves / 2 : moves) + 1, name);
        ++moves;
        const auto spot = terminal.find(numbered);
        if (!spot) continue;
        const std::string row = terminal.row(spot->row);
        if (!is_reply || row.find(name, row.find(numbered) + numbered.size()) != std::string::npos)
            shown = index + 1;
    }
    return shown;
}

struct Kills {
    int count = 0;
    int level = 0;  // after which the save had nothing beyond the screen
};

void play_through_kills(const Variant& variant, Random& random, Kills& kills) {
    Match game = variant.start(random.next());
    wander(game, random, 3);  // past any set-up
    const bool has_curtain = variant.secrecy() == Secrecy::per_seat;
    const Home home;
    const std::string path = home.folder.write("game.qiguan", write_save(game));
    std::size_t saved = game.log().size();
    wander(game, random, actions_per_game);

    while (saved + most_moves_per_life < game.log().size()) {
        CAPTURE(variant.name, kills.count);
        Terminal terminal = home.open({"open", path});
        if (has_curtain) {
            terminal.wait_for("Pass the keyboard");
            terminal.type("\r");
        }
        terminal.wait_until("the moves so far", [&] { return entries_shown(terminal, game) == saved; });
        for (const Ply& ply : std::span(game.log()).subspan(saved, 1 + random.below(most_moves_per_life))) {
            terminal.wait_for_quiet({});
            if (has_curtain && &ply != &game.log()[saved]) terminal.type("\r\r");
            terminal.type(':' + ply.entry().action + '\r');
            std::this_thread::sleep_for(std::chrono::microseconds(random.below(longest_gap_microseconds)));
        }
        terminal.process().signal(SIGKILL);
        REQUIRE(terminal.wait_for_exit() == 128 + SIGKILL);

        const Match opened = must_be_whole(read_save(catalog(), contents_of(path)));
        const std::size_t shown = entries_shown(terminal, game);
        CAPTURE(terminal.screen());
        REQUIRE(opened.log().size() >= std::max(shown, saved));
        saved = opened.log().size();
        for (std::size_t index = 0; index < saved; ++index)
            REQUIRE(opened.log()[index].entry() == game.log()[index].entry());
        ++kills.count;
        kills.level += shown == saved;
    }
}

TEST_CASE("kills") {
    const std::vector<Variant> variants = main_variants();
    Random random(1);
    Kills kills;
    for (std::size_t game = 0; kills.count < share_of(500); ++game)
        play_through_kills(variants[game % variants.size()], random, kills);
    fmt::print("{} kills, and no move lost. After {} of them the save was ahead of the screen.\n",
               kills.count, kills.count - kills.level);
}

}  // namespace
}  // namespace qiguan::testing
