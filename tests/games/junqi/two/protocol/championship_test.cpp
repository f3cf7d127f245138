#include <chrono>
#include <cstddef>
#include <deque>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "games/junqi/common/rules/names.h"
#include "games/junqi/two/rules/notation.h"
#include "tests/games/junqi/two/game_copies.h"
#include "tests/support/scripted_channel.h"

namespace qiguan::junqi {
namespace {

using Catch::Contains;
using Catch::StartsWith;

// Plays the moves that it is given, and keeps the views that it was shown.
class Puppet final : public Engine {
public:
    explicit Puppet(std::vector<std::string> actions) : actions_(std::move(actions)) {}

    Result<Analysis> think(const Game& view, Seat /*seat*/, const SearchLimits& /*limits*/,
                           std::stop_token /*stop*/, const Progress& /*progress*/) override {
        views.push_back(view.position());
        return Analysis{.lines = {{.actions = {actions_.at(views.size() - 1)}}}};
    }

    std::vector<std::string> views;

private:
    std::vector<std::string> actions_;
};

std::vector<std::string> replies(Engine& engine, std::deque<std::string> script, const Setup& setup = {}) {
    testing::ScriptedChannel channel(std::move(script));
    kind().serve(channel, engine, setup, {.level = 4});
    return channel.written();
}

TEST_CASE("the protocol as the first player") {
    Puppet puppet({"layout " + red_layout, "c6-c7", "a6-b5", "b5-a6"});
    const auto written =
        replies(puppet, {"INFO 1.0", "START 0 1800 31", "GO 0000 0 00", "RESULT 1 00", "GO F1F2 2 A3",
                         "RESULT 3 A3", "go f0g0 3 a3\r", "END 1", "INFO 1.0"});
    CHECK(written == std::vector<std::string>{"NAME qiguan", "ARRAY " + red_layout, "BESTMOVE G2F2",
                                              "BESTMOVE G0H1", "BESTMOVE H1G0"});
    CHECK_THAT(puppet.views.back(), StartsWith(R"(???l?/?????/?1?1?/??1??/?1?1?/3??/?I1CE/DGH1F/)"));
}

TEST_CASE("the second player sees itself at the bottom too") {
    Puppet puppet({"layout " + blue_layout, "e7-d8"});
    CHECK(replies(puppet, {"START 1 1800 31", "GO F4G4 0 00"}).back() == "BESTMOVE G0H1");
    CHECK_THAT(puppet.views.back(), Contains(R"(/dagec/1????/)"));
}

TEST_CASE("a START that fails starts no game") {
    Puppet puppet({"layout abc"});
    CHECK(replies(puppet, {"START 1 1800 31", "GO F4G4 0 00"}).back() == "ERROR START must come first.");
}

TEST_CASE("a start position is refused, and not passed over") {
    Puppet puppet({"layout " + red_layout});
    CHECK_THAT(replies(puppet, {"START 0 1800 31"}, {.position = "any"}).back(),
               Contains("not from a position"));
}

TEST_CASE("a bad line gets an error, and the game goes on") {
    const auto engine = kind().engines.front().create({});
    const auto written = replies(
        *engine, {"GO 0000 0 00", "START 2 1800 31", "", "START 1 0060 31", "HELLO", "RESULT 1 00",
                  "GO F4Z9 3 00", "GO F4E3 7 00", "GO F4A0 3 00", "GO F4E3 1 00", "GO F4E3", "GO F4E3 3 00"});
    REQUIRE(written.size() == 11);
    for (std::size_t index = 0; index < written.size(); ++index)
        CHECK_THAT(written[index], StartsWith(index == 2 ? "ARRAY " : index == 10 ? "BESTMOVE " : "ERROR "));
}

TEST_CASE("STOP and END end a search of any length") {
    testing::ScriptedChannel channel({"START 0 1000000 31", "GO 0000 0 00", GENERATE("STOP", "END 1")});
    kind().serve(channel, *kind().engines.front().create({}), {}, {.move_time = std::chrono::hours(1)});
    REQUIRE(channel.written().size() == 2);
    CHECK_THAT(channel.written().back(), StartsWith("BESTMOVE"));
}

}  // namespace
}  // namespace qiguan::junqi
