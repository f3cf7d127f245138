#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "tests/games/othello/helpers.h"
#include "tests/support/scripted_channel.h"

namespace qiguan::othello {
namespace {

// The first line of each reply, with bars between them.
std::string replies_to(std::deque<std::string> script, const std::string& position = "") {
    testing::ScriptedChannel channel(std::move(script));
    kind().serve(channel, *kind().engines.front().create({}), {.position = position}, {.level = 5});
    std::vector<std::string> replies;
    for (const std::string& line : channel.written())
        if (line.starts_with('=') || line.starts_with('?')) replies.emplace_back(trim(line));
    return join(replies, "|");
}

TEST_CASE("GTP plays, takes back and refuses") {
    CHECK(replies_to({"boardsize 8", "boardsize 6", "set_game Othello"}) == "=|? unacceptable size|=");
    CHECK(replies_to({"play B F5", "play b d6", "play w a1", "play w pass", "play w z9"}) ==
          "=|? illegal move|? illegal move|? illegal move|? syntax error");
    CHECK(replies_to({"play b f5", "undo", "undo", "play b f5", "final_score"}) ==
          "=|=|? cannot undo|=|? cannot score");
}

TEST_CASE("GTP takes passes spoken or left out") {
    const std::string white_must_pass = "XO" + std::string(62, '-') + " O";
    CHECK(replies_to({"genmove w", "genmove b", "final_score"}, white_must_pass) == "= pass|= C1|= B+64");
    CHECK(replies_to({"play w pass", "play b c1", "genmove w"}, white_must_pass) == "=|=|= pass");
    CHECK(replies_to({"reg_genmove b", "play b c1", "clear_board", "genmove b"}, white_must_pass) ==
          "= C1|=|=|= C1");
}

}  // namespace
}  // namespace qiguan::othello
