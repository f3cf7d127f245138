// Position keys, the built-in statistics, the names of openings and the books.
#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <ranges>
#include <set>
#include <stop_token>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/openings/book.h"
#include "core/openings/opening_table.h"
#include "tests/catalog/typed_game.h"

namespace qiguan::testing {
namespace {

std::uint64_t hash_after(std::string_view id, std::string_view moves, const Setup& setup = {}) {
    return game_after(id, moves, setup)->key().value().hash;
}

std::vector<ExplorerRow> masters_after(std::string_view id, std::string_view moves) {
    return master_moves(kind_named(id), *game_after(id, moves));
}

// Plays the first legal move, and scores the move that it is asked about.
struct FirstChoiceEngine final : Engine {
    Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& limits, std::stop_token /*stop*/,
                           const Progress& /*progress*/) override {
        Analysis analysis{.lines = {{{view.choices(seat).front().action}}}};
        if (!limits.also_score.empty()) analysis.lines.push_back({{limits.also_score}, {0.25}});
        return analysis;
    }
};

// At the start of Xiangqi: h2e2 in 30 games and c3c4 in 10, said to be four plies deep.
std::string_view two_move_book() {
    static const std::string table = [] {
        const auto start = game_after("xiangqi", "");
        const auto counted = [&](std::string_view move, std::uint32_t games) {
            return CountedMove{start->move_code(Seat::first, move, 0), {games, games}};
        };
        return write_table({{start->key()->hash, {{counted("h2e2", 30), counted("c3c4", 10)}, 4}}});
    }();
    return table;
}

}  // namespace

TEST_CASE("a key is the same in every mirror and by any order of moves") {
    CHECK(hash_after("xiangqi", "h2e2 h9g7 c3c4") == hash_after("xiangqi", "g3g4 b9c7 b2e2"));
    CHECK(hash_after("xiangqi", "h2e2 h9g7") != hash_after("xiangqi", "h2e2 b9c7"));
    CHECK(hash_after("go", "Q16 D4 R4") == hash_after("go", "C4 Q4 D16"));
    CHECK(hash_after("go", "Q16") != hash_after("go", "Q16 pass"));
    CHECK(hash_after("go", "") != hash_after("go", "", {.options = {{"size", "13"}}}));
    CHECK(hash_after("othello", "f5 d6") == hash_after("othello", "c4 e3"));
    CHECK(hash_after("othello", "f5 d6") != hash_after("othello", "f5 f6"));
    CHECK(!game_after("junqi", "")->key());
}

// Libraries and the built-in tables hold these numbers.
TEST_CASE("keys stay as they were released") {
    CHECK(hash_after("xiangqi", "h2e2") == 0x9507f36b804be714);
    CHECK(hash_after("go", "R16") == 0x0b44437415525ecd);
    CHECK(hash_after("othello", "f5") == 0xe41ceb515283c13f);
}

TEST_CASE("the masters' moves come commonest first, with equal moves in one row") {
    for (const auto& [id, commonest, equals, games] : {std::tuple{"xiangqi", "h2e2", 2U, 10'000U},
                                                       {"go", "Q16", 4U, 10'000U},
                                                       {"othello", "f5", 4U, 2'000U}}) {
        const std::vector<ExplorerRow> rows = masters_after(id, "");
        REQUIRE(!rows.empty());
        CHECK(rows.front().action() == commonest);
        CHECK(rows.front().variants.size() == equals);
        CHECK(rows.front().tally.games > games);
        CHECK(std::ranges::is_sorted(rows, std::greater(), [](const auto& row) { return row.tally.games; }));
    }
    const ExplorerRow usual = masters_after("xiangqi", "h2e2").at(0);
    const ExplorerRow mirrored = masters_after("xiangqi", "b2e2").at(0);
    CHECK(usual.action() == "h9g7");
    CHECK(mirrored.action() == "b9c7");
    CHECK(usual.tally == mirrored.tally);
    CHECK(masters_after("xiangqi", "e0e1 e9e8 e1d1").empty());
    CHECK(masters_after("junqi", "").empty());
}

TEST_CASE("an opening has its name in any orientation, and keeps it") {
    for (const auto& [id, moves, ecco, name] :
         {std::tuple{"xiangqi", "h2e2 h7e7", "D00", "Same Direction Cannons"},
          {"xiangqi", "b2e2 b7e7", "D00", "Same Direction Cannons"},
          {"xiangqi", "g0e2 g6g5", "A36", "Elephant"},
          {"xiangqi", "c0e2 c6c5", "A36", "Elephant"},
          {"xiangqi", "h2e2 h9g7 h0g2 i9h9 i0h0 g6g5 b0a2 b9c7 b2c2 a9b9 a0b0 b7b5", "C65", "Screen Horses"},
          {"xiangqi", "e0e1", "A00", "Irregular"},
          {"go", "D4 Q16 D16 Q4 D10 K10 K4", "", "Sanrensei"},
          {"othello", "c4 e3 f6 e6 f5", "", "Tiger"}}) {
        const OpeningName opening = game_after(id, moves)->opening();
        CHECK(opening.ecco == ecco);
        CHECK_THAT(opening.name.english(), Catch::Contains(name));
    }
    CHECK(game_after("xiangqi", "")->opening() == OpeningName());
    CHECK(game_after("xiangqi", "e0e1", {.position = "3k5/9/9/9/9/9/9/9/9/R3K4 w"})->opening() ==
          OpeningName());
}

TEST_CASE("a book's moves are played as often as the masters chose them, and never in an analysis") {
    const auto engine = book_engine(std::make_unique<FirstChoiceEngine>(), {two_move_book});
    const auto start = game_after("xiangqi", "");
    const auto best = [&](const SearchLimits& limits) {
        return must(engine->think(*start, Seat::first, limits, {}, {})).lines.front();
    };
    std::map<std::string, int> played;
    for (std::uint64_t seed = 0; seed < 400; ++seed) ++played[best({.level = 10, .seed = seed}).actions[0]];
    CHECK(played.size() == 2);
    CHECK(played["h2e2"] == Approx(300).margin(30));
    CHECK(best({.clock = Milliseconds(1000)}).score.expectation == 0.25);

    const std::string own_choice = start->choices(Seat::first).front().action;
    for (const SearchLimits& limits : {SearchLimits{.level = 1},
                                       {.level = 10, .analysing = true},
                                       {.level = 10, .lines = 2},
                                       {.nodes = 100}})
        CHECK(best(limits).actions[0] == own_choice);
}

TEST_CASE("the computer opens as masters do at every level, and not always alike") {
    for (const auto& [id, before] : {std::pair{"xiangqi", ""}, {"go", ""}, {"othello", "f5"}}) {
        const auto game = game_after(id, before);
        std::set<std::string> usual;
        for (const ExplorerRow& row : masters_after(id, before) | std::views::take(12))
            for (const auto& variant : row.variants) usual.insert(variant.action);
        const auto engine = kind_named(id).engines.front().create({});
        std::set<std::string> played;
        for (int seed = 0; seed < 20; ++seed) {
            const SearchLimits limits{.level = seed % highest_level + 1, .seed = derive_seed(seed, 0)};
            played.insert(
                must(engine->think(*game, next_to_act(game->status()), limits, {}, {})).lines[0].actions[0]);
        }
        CAPTURE(id, played);
        CHECK(std::ranges::includes(usual, played));
        CHECK(played.size() > 1);
    }
}

}  // namespace qiguan::testing
