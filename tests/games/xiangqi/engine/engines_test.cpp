#include <cmath>
#include <cstddef>
#include <cstdint>
#include <set>
#include <stop_token>
#include <string>

#include "core/base/text.h"
#include "games/xiangqi/engine/classic/evaluation.h"
#include "games/xiangqi/engine/material.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/move_writer.h"
#include "tests/games/xiangqi/playing.h"

namespace qiguan::xiangqi {
namespace {

// Each test runs once for each engine.
struct EachEngine {
    const EngineKind& engine = kind().engines[GENERATE(0, 1)];

    Analysis thought(const Game& game, const SearchLimits& limits, const std::stop_token& stop = {}) const {
        return must(engine.create({})->think(game, game.status().turn, limits, stop, {}));
    }
    std::string best_move(const Game& game, const SearchLimits& limits) const {
        return thought(game, limits).lines.front().actions.front();
    }
};

TEST_CASE_METHOD(EachEngine, "the engine finds a mate and gives its line") {
    const auto game = game_at("3ak1b2/4arP2/5P2b/9/6P2/9/9/9/9/4K4 w");
    const PrincipalVariation line = thought(*game, {.nodes = 300'000}).lines.front();
    CHECK(line.score.mate == 4);
    CHECK(line.score.expectation == 1);
    play(*game, join(line.actions, " "));
    CHECK(game->status().outcome.value_or(Outcome{}).winner == Team::first);
}

TEST_CASE_METHOD(EachEngine, "the engine avoids a perpetual check, and makes the opponent complete one") {
    const auto game = game_at("3k5/R8/9/9/9/9/7rr/9/9/5K3 w", "a8a9 d9d8 a9a8 d8d9 a8a9 d9d8");
    const Analysis analysis = thought(*game, {.depth = 3, .also_score = "a9a8"});
    REQUIRE(analysis.lines.back().actions.front() == "a9a8");
    CHECK(*analysis.lines.back().score.lead == -30);

    const auto ahead = game_at("3k5/R8/9/9/9/9/9/9/9/5K3 w", "a8a9 d9d8 a9a8 d8d9 a8a9 d9d8");
    CHECK(best_move(*ahead, {.depth = 4}) != "a9a8");
    play(*ahead, "a9a8");
    CHECK(best_move(*ahead, {.depth = 4}) == "d8d9");
}

TEST_CASE_METHOD(EachEngine, "the engine sees a reply that wins by repetition, however bad it looks") {
    // Red's elephant keeps making a screen against the horse. The last reply leaves Black's to be captured.
    const auto game =
        game_at("9/3k5/5aN2/6n2/6b2/4P1BcP/6C2/5A3/4K3c/2BA5 w", "g4e2 g5i7 e2g4 i7g5 g4i2 g5e7");
    for (const int depth : {1, 3, 8}) {
        CAPTURE(depth);
        const Analysis analysis = thought(*game, {.depth = depth, .also_score = "i2g4"});
        REQUIRE(analysis.lines.size() == 2);
        CHECK(join(analysis.lines.back().actions, " ") == "i2g4 e7g5");
        CHECK(*analysis.lines.back().score.lead == -30);
    }
    play(*game, "i2g4 e7g5");
    CHECK(game->status().outcome.value_or(Outcome{}).winner == Team::second);
}

TEST_CASE_METHOD(EachEngine, "the engine judges a third repetition by both rounds, as the referee does") {
    // Red checks only in the second round, so d8d9 is a draw for Black, who is a chariot ahead.
    const auto game = game_at("3k5/R8/9/9/9/9/7rr/9/9/5K3 w", "a8b8 h3g3 b8a8 g3h3 a8a9 d9d8 a9a8");
    const Analysis analysis = thought(*game, {.depth = 4, .also_score = "d8d9"});
    REQUIRE(analysis.lines.size() == 2);
    CHECK(*analysis.lines.back().score.lead == 0);
    play(*game, "d8d9");
    CHECK(game->status().outcome.value_or(Outcome{}).reason == "repetition");
}

TEST_CASE_METHOD(EachEngine, "several lines come best first, with the one that was asked for") {
    const Analysis analysis =
        thought(*game_at("", "h2e2 h9g7"), {.depth = 5, .lines = 3, .also_score = "e2e6"});
    REQUIRE(analysis.lines.size() == 4);
    CHECK(analysis.depth == 5);
    CHECK(analysis.lines.back().actions.front() == "e2e6");
    CHECK(*analysis.lines.back().score.lead < -2);
    for (std::size_t index = 1; index < analysis.lines.size(); ++index)
        CHECK(*analysis.lines[index].score.lead <= *analysis.lines[index - 1].score.lead);
}

TEST_CASE_METHOD(EachEngine,
                 "a mate at once does not cut short the search of a slower one that was asked for") {
    const Analysis analysis =
        thought(*game_at("4k4/1R7/9/9/9/9/9/9/R8/3K5 w"), {.nodes = 100'000, .also_score = "b8b7"});
    CHECK(analysis.lines.front().score.mate == 1);
    CHECK(analysis.lines.back().score.mate > 1);
}

TEST_CASE_METHOD(EachEngine, "a seed repeats the move on a warm engine, and other seeds vary it") {
    const auto game = game_at("");
    const auto warm = engine.create({});
    for (const int level : {1, 4, 8}) {
        std::set<std::string> moves;
        for (std::uint64_t seed = 0; seed < 6; ++seed) {
            const SearchLimits limits{.level = level, .seed = seed};
            const std::string move = best_move(*game, limits);
            CHECK(must(warm->think(*game, Seat::first, limits, {}, {})).lines.front().actions.front() ==
                  move);
            moves.insert(move);
        }
        CHECK(moves.size() > 1);
    }
}

TEST_CASE_METHOD(EachEngine, "a stopped engine still answers, on any number of threads") {
    const auto game = game_at("");
    std::stop_source stopped;
    stopped.request_stop();
    for (const Analysis& analysis :
         {thought(*game, {}, stopped.get_token()), thought(*game, {.nodes = 20'000, .threads = 3})})
        CHECK(game->parse(Seat::first, analysis.lines.front().actions.front()));
}

TEST_CASE_METHOD(EachEngine, "threads that share the work find the same mate") {
    const auto game = game_at("3ak1b2/4arP2/5P2b/9/6P2/9/9/9/9/4K4 w");
    const PrincipalVariation line = thought(*game, {.nodes = 300'000, .threads = 3}).lines.front();
    CHECK(line.score.mate == 4);
    play(*game, join(line.actions, " "));
    CHECK(game->status().outcome.value_or(Outcome{}).winner == Team::first);
}

TEST_CASE_METHOD(EachEngine, "threads give distinct legal lines, best first") {
    const auto game = game_at("", "h2e2 h9g7");
    const Analysis analysis = thought(*game, {.depth = 7, .threads = 4, .lines = 3, .also_score = "e2e6"});
    REQUIRE(analysis.lines.size() == 4);
    CHECK(*analysis.lines.back().score.lead < -2);
    std::set<std::string> first_moves;
    for (const PrincipalVariation& line : analysis.lines) {
        CHECK(*line.score.lead <= *analysis.lines.front().score.lead);
        CHECK(line.actions.size() > 1);
        play(*game->clone(), join(line.actions, " "));
        first_moves.insert(line.actions.front());
    }
    CHECK(first_moves.size() == 4);
}

TEST_CASE("the classic evaluation is the same for either colour") {
    CHECK(
        classic_evaluation(
            must(read_fen("r1ba1a3/4kn3/2n1b4/pNp1p1p1p/4c4/6P2/P1P2R2P/1CcC5/9/2BAKAB2 w"))) ==
        classic_evaluation(must(read_fen("2bakab2/9/1cCc5/p1p2r2p/6p2/4C4/PnP1P1P1P/2N1B4/4KN3/R1BA1A3 b"))));
}

TEST_CASE("an exchange counts the recaptures, through screens too") {
    const Position start = must(read_fen(start_fen));
    CHECK(std::abs(static_exchange(start, *read_iccs("h2h9"))) < score_unit);
    CHECK(static_exchange(must(read_fen("3k5/c8/n8/p8/9/9/R8/9/9/4K4 w")), *read_iccs("a3a6")) <
          -8 * score_unit);
}

}  // namespace
}  // namespace qiguan::xiangqi
