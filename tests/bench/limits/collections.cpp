// A collection of 100,000 games opens in 2 s and 200 MB.
#include <fmt/format.h>

#include <cstddef>
#include <string>
#include <utility>

#include "tests/bench/limits/shapes.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

TEST_CASE("100,000 games") {
    // Each is near the 671 bytes at which so many games reach the size limit.
    const Repeated sgf_game{"(;GM[1]SZ[19]PB[甲]PW[乙]RE[B+R];B[dd];W[pp]", ";B[];W[]", ")\n"};
    const Repeated pgn_game{"[Game \"Chinese Chess\"]\n[Red \"甲\"]\n[Black \"乙\"]\n\n",
                            "马二进三 马８进７\n马三退二 马７退８\n", "*\n\n"};
    const Home home;
    for (const auto& [name, game] : {std::pair<std::string, std::string>{"SGF", sgf_game.times(75)},
                                     {"PGN", pgn_game.times(11)},
                                     {"GGF", shapes::many_ggf.middle},
                                     {"transcripts", shapes::many_transcripts.middle}}) {
        for (const std::size_t games : {10'000, 100'000}) {
            const Cost cost =
                cost_of(home, {"info", home.folder.write("input", Repeated{"", game}.times(games))});
            fmt::print("{:>7} games of {:<12}{:5.2f} s {:4.0f} MB\n", games, name, cost.seconds,
                       cost.megabytes);
            CHECK_THAT(cost.finished.output, Catch::Contains(fmt::format("games: {}\n", games)));
            CHECK(cost.seconds <= 2);
            CHECK(cost.megabytes <= 200);
        }
    }
}

}  // namespace
}  // namespace qiguan::testing
