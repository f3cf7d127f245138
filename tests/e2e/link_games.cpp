#include "tests/e2e/link_games.h"

#include <cstddef>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

// The marshal stands on the left of the front rank, and the way to the flag on the right is weakly held.
const std::string weak_layout = "abcchddheekhfkgjjjggiiilf";

// The guest takes its first move back and plays it again, which the host has to answer twice.
LinkGame scripted(Words config, Words guest_flags, std::string_view moves, std::string facts) {
    LinkGame game{std::move(config), std::move(guest_flags), "say 你好\n", "say hello\n", std::move(facts)};
    const auto words = split_words(moves);
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::string line = std::string(words[index]) + '\n';
        std::string& script = index % 2 == 0 ? game.host_script : game.guest_script;
        script += line;
        if (index == 1) script += "undo\n" + line;
        if (index == 2) script += "accept\n" + line;
    }
    return game;
}

}  // namespace

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

std::vector<LinkGame> link_games() {
    const Words laid_out{"--layout", weak_layout};
    const std::string march =
        "a6-a7 e7-d8 a7-a8 d8-e7 a8-a9 e7-d8 a9-a10 d8-e7 a10-a11 e7-d8 a11-b11 d8-e7 b11-b12";
    return {
        scripted({"xiangqi", "--clock", "30+5"}, {}, "h2e2 a6a5 e2e6 i6i5 b2b4 g6g5 b4e4",
                 "7 first checkmate"),
        scripted({"go", "--size", "9"}, {}, "E5 C3 G7 C4 pass pass accept accept", "6 "),
        scripted({"othello"}, {}, "e6 f4 e3 f6 g5 d6 e7 f5 c5", "9 first "),
        scripted(Words{"junqi", "--mode", "dark"} + laid_out, laid_out, march, "13 first flag"),
        scripted(Words{"junqi", "--mode", "open"} + laid_out, laid_out, march, "13 first flag"),
        scripted({"junqi", "--mode", "flip"}, {}, "a1 b1 c1 d1 resign", "4 second resignation"),
    };
}

void play_link_game(const LinkGame& game, const Home& host_home, const Command& host_command,
                    const Home& guest_home, const Command& guest_command) {
    PipedProcess host(host_command);
    host.send(game.host_script);
    host.wait_for("Waiting for a guest");
    const ProcessResult guest_end = run(guest_command, game.guest_script);
    INFO("The guest:\n" << guest_end.output << guest_end.errors);
    REQUIRE(guest_end.status == 0);
    const ProcessResult host_end = host.finish();
    INFO("The host:\n" << host_end.output << host_end.errors);
    CHECK(host_end.status == 0);
    CHECK_THAT(host_end.output, Catch::Contains(": hello") && !Catch::Contains("Refused"));
    CHECK_THAT(guest_end.output, Catch::Contains(": 你好") && Catch::Contains("Taken back"));

    const ProcessResult host_facts = host_home.run({"info", "game"});
    const ProcessResult guest_facts = guest_home.run({"info", "game"});
    CHECK_THAT(host_facts.fact("moves") + " " + host_facts.fact("result") + " " + host_facts.fact("reason"),
               Catch::StartsWith(game.facts));
    CHECK(host_facts.fact("result") != "none");
    CHECK(host_facts.output == guest_facts.output);
}

void make_move(Terminal& player, const std::string& move) {
    player.wait_for("Your move");
    player.type(":" + move + "\r");
    player.wait_until("the move " + move,
                      [&] { return player.shows("You played " + move) || player.shows("Rematch"); });
}

void begin_on_screens(Terminal& host, Terminal& guest) {
    make_move(host, "e6");
    make_move(guest, "d6");
    guest.type("t走错了\r");
    host.wait_for("走错了");
    guest.type("u");
    host.wait_for("asks to take back");
    host.type("y");
    guest.wait_for("Taken back");
    // Both screens still say "Your move" from before, so each waits for the other's move by name.
    guest.type(":f4\r");
    host.wait_for("White played f4");
    make_move(host, "e3");
    guest.wait_for("Black played e3");
}

void finish_on_screens(Terminal& host, Terminal& guest) {
    for (const auto& [white, black] : {std::pair{"f6", "g5"}, {"d6", "e7"}, {"f5", "c5"}}) {
        make_move(guest, white);
        make_move(host, black);
    }
    host.wait_for("You win!");
    guest.wait_for("You lose.");
}

}  // namespace qiguan::testing
