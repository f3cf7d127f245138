#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "tests/games/xiangqi/playing.h"

namespace qiguan::xiangqi {
namespace {

std::string verdict_of(const Game& game) {
    const auto outcome = game.status().outcome;
    if (!outcome) return "none";
    if (!outcome->winner) return "draw";
    return outcome->winner == qiguan::Team::first ? "red_wins" : "black_wins";
}

std::string with_colours_swapped(std::string_view fen) {
    const auto words = split_words(fen);
    std::vector<std::string> ranks;
    for (const std::string_view rank : split(words[0], '/')) ranks.emplace(ranks.begin(), rank);
    std::string board = join(ranks, "/");
    for (char& letter : board)
        if (letter >= 'A') letter ^= 'a' - 'A';
    return board + (words[1] == "b" ? " w" : " b");
}

std::string with_ranks_swapped(std::string moves) {
    for (char& letter : moves)
        if (letter >= '0' && letter <= '9') letter = static_cast<char>('9' - (letter - '0'));
    return moves;
}

TEST_CASE("repetitions are judged as the rule book and two engines agree, for either colour") {
    const auto path = testing::data_path("xiangqi/repetition.tsv");
    if (!path) return;
    int judged = 0;
    for (const auto& row : testing::table_rows(*path)) {
        if (row[3].ends_with(":545")) continue;  // no game can reach its position
        // One disputed position, listed twice, is ruled as Pikafish rules it.
        const std::string& verdict = row[3].ends_with(":550") || row[3].ends_with(":650") ? row[6] : row[2];
        INFO(row[3] << ": " << row[0] << " " << row[1]);
        CHECK(verdict_of(*game_at(row[0], row[1])) == verdict);
        const std::string swapped = verdict == "red_wins"     ? "black_wins"
                                    : verdict == "black_wins" ? "red_wins"
                                                              : verdict;
        CHECK(verdict_of(*game_at(with_colours_swapped(row[0]), with_ranks_swapped(row[1]))) == swapped);
        ++judged;
    }
    CHECK(judged == 204);
}

TEST_CASE("a perpetual check is announced, then warned of, and then loses") {
    const auto game = game_at("3k5/R8/9/9/9/9/9/9/9/5K3 w", "a8a9 d9d8 a9a8");
    CHECK(game->status().alert.english() == "Check!");
    play(*game, "d8d9");
    CHECK(game->status().alert.english() == "Red must stop the perpetual check, or lose.");
    CHECK(must(game->parse(Seat::first, "a8a9")).warning.empty());
    play(*game, "a8a9 d9d8");
    CHECK(must(game->parse(Seat::first, "a9a8")).warning.english() ==
          "This repeats the check, and loses if the reply is repeated too.");
    CHECK(must(game->parse(Seat::first, "a9a1")).warning.empty());
    play(*game, "a9a8 d8d9");
    CHECK(verdict_of(*game) == "black_wins");
    CHECK(game->status().outcome->reason == "perpetual-check");

    SECTION("but a record may run on") {
        play(*game, "a8a1");
        CHECK(verdict_of(*game) == "none");
    }
}

TEST_CASE("the move that completes a perpetual chase carries a warning") {
    const auto game = game_at("3k5/9/9/c8/9/9/R8/9/9/5K3 b", "a6b6 a3b3 b6a6 b3a3 a6b6 a3b3 b6a6");
    CHECK(must(game->parse(Seat::first, "b3a3")).warning.english() == "This repeats the chase and loses.");
    play(*game, "b3a3");
    CHECK(game->status().outcome->reason == "perpetual-chase");
    CHECK(verdict_of(*game) == "black_wins");
}

TEST_CASE("a pinned piece does not chase") {
    const std::string moves = "e3e4 a4a3 e4e3 a3a4 e3e4 a4a3 e4e3 a3a4";
    CHECK(verdict_of(*game_at("3k5/9/8r/9/9/c8/4R4/9/9/4K4 w", moves)) == "black_wins");
    CHECK(verdict_of(*game_at("3k5/9/4r4/9/9/c8/4R4/9/9/4K4 w", moves)) == "draw");
}

}  // namespace
}  // namespace qiguan::xiangqi
