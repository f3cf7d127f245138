// Ten times the input may cost about ten times the time and memory, and no more.
#include <fmt/format.h>

#include <cstddef>
#include <string>
#include <vector>

#include "tests/bench/limits/shapes.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

// Twice the ten, for caches and for vectors that double. Quadratic work would show as a hundred.
constexpr double most_growth = 20;
constexpr double clock_step = 0.01;

struct Growth {
    const char* name;
    const Repeated& shape;
    std::size_t count;
    const char* written_as;
};

void compare(const std::string& name, const Cost& small, const Cost& large) {
    fmt::print("{:<34}{:5.2f} s {:4.0f} MB   ten times: {:5.2f} s {:4.0f} MB\n", name, small.seconds,
               small.megabytes, large.seconds, large.megabytes);
    CAPTURE(name, small.finished.errors.substr(0, 300), large.finished.errors.substr(0, 300));
    CHECK(small.finished.status + large.finished.status == 0);
    CHECK(large.seconds <= most_growth * (small.seconds + clock_step));
    CHECK(large.megabytes <= most_growth * small.megabytes);
}

TEST_CASE("records grow in step") {
    using namespace shapes;
    const std::vector<Growth> growths{
        {"moves of a save", long_save, 2000, "pgn"},
        {"moves of a PGN", long_pgn, 2000, "save"},
        {"moves of a WXF", long_wxf, 2000, "ubb"},
        {"moves of a UBB", long_ubb, 2000, "pgn"},
        {"moves of Junqi", long_junqi, 2000, "junqi"},
        {"moves of an SGF", long_sgf, 2000, "save"},
        {"moves of a GIB", long_gib, 2000, "sgf"},
        {"depth of an SGF", nested_sgf, 9000, "sgf"},
        {"depth of a PGN", nested_pgn, 9000, "pgn"},
        {"variations of an SGF", wide_sgf, 9000, "sgf"},
        {"variations of a PGN", wide_pgn, 9000, "ubb"},
        {"variations of Othello", wide_othello_sgf, 9000, "pgn"},
        {"comments of an SGF", sgf_comments, 50'000, "sgf"},
        {"comments of a PGN", pgn_comments, 50'000, "pgn"},
        {"games of an SGF", many_sgf, 5000, "sgf"},
        {"games of a PGN", many_pgn, 5000, "pgn"},
        {"games of a transcript", many_transcripts, 5000, "ggf"},
        {"games of a GGF", many_ggf, 5000, "sgf"},
        {"positions of an OBF", many_obf, 5000, "ggf"},
    };
    const Home home;
    for (const Growth& growth : growths) {
        const auto cost = [&](std::size_t count) {
            return cost_of(home, {"convert", home.folder.write("input", growth.shape.times(count)), "--to",
                                  growth.written_as});
        };
        compare(fmt::format("{} as {}", growth.name, growth.written_as), cost(growth.count),
                cost(10 * growth.count));
    }
}

TEST_CASE("settings and engine commands grow in step") {
    const Home home;
    const auto settings = [&](std::size_t count) {
        home.folder.write("config/qiguan/config", Repeated{"", "# A comment.\nname = A\n"}.times(count));
        return cost_of(home, {"perft", "othello", "1"});
    };
    compare("lines of the settings", settings(10'000), settings(100'000));
    settings(0);

    const auto commands = [&](const std::string& what, const std::string& game, const Repeated& script) {
        compare(what + " of " + game, cost_of(home, {"engine", game}, script.times(2000)),
                cost_of(home, {"engine", game}, script.times(20'000)));
    };
    commands("moves", "xiangqi", {"position startpos moves", " h0g2 h9g7 g2h0 g7h9", "\n"});
    commands("moves", "go", {"", "play b pass\nplay w pass\n"});
    commands("undos", "go", {"", "play b pass\nplay w pass\nundo\n"});
    commands("undos", "othello", {"", "play b f5\nundo\n"});
}

}  // namespace
}  // namespace qiguan::testing
