#include "games/othello/engine/engines.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "games/othello/game.h"
#include "games/othello/records/obf.h"
#include "tests/games/othello/helpers.h"
#include "tests/support/scripted_channel.h"

namespace qiguan::othello {
namespace {

Analysis thought(const Game& game, const SearchLimits& limits, std::string_view engine = "",
                 std::stop_token stop = {}) {
    return must(must(find_engine(kind(), engine))
                    ->create({})
                    ->think(game, game.status().turn, limits, std::move(stop), {}));
}

std::string choice_of(std::string_view engine, const std::string& board) {
    return thought(*game_after("", board + " X"), {}, engine).lines.at(0).actions.at(0);
}

// Plain alpha-beta, for endings that are too long for minimax.
int alpha_beta(const Board& board, int alpha, int beta) {
    if (!board.moves())
        return board.after_pass().moves() ? -alpha_beta(board.after_pass(), -beta, -alpha)
                                          : board.final_score();
    for (Each move{board.moves()}; move.squares && alpha < beta; ++move)
        alpha = std::max(alpha, -alpha_beta(board.after(*move), -beta, -alpha));
    return alpha;
}

TEST_CASE("Each simple opponent follows its one idea") {
    const std::string board = "-OX-----/--------/--------/--XOOO--/--------/--------/--------/--------";
    CHECK(choice_of("greedy", board) == "g4");
    CHECK(choice_of("squares", board) == "a1");
    CHECK(choice_of("stability", board) == "a1");

    const Position position = must(parse_position(game_after("f5d6c3d3c4f4c5b3c2e6")->position()));
    const auto freedom = [&](Square move) {
        const Board next = position.board.after(move);
        return count(next.after_pass().moves()) - count(next.moves());
    };
    const Square chosen = *parse_square(choice_of("mobility", position_text(position).substr(0, 64)));
    for (const Square move : Each{position.board.moves()}) CHECK(freedom(chosen) >= freedom(move));
}

TEST_CASE("Solved scores equal plain minimax, for the best move and for all") {
    Random random(3);
    for (int round = 0; round < 60; ++round) {
        const Board board = random_board(1 + round % 9, random);
        const OthelloGame game({board});
        const SearchLimits limits{
            .nodes = 400'000, .threads = 1 + round % 2, .lines = round % 4 < 2 ? 1 : 64};
        const Analysis analysis = thought(game, limits, round % 5 == 0 ? "classic" : "pattern");
        CHECK(std::ssize(analysis.lines) == std::min(limits.lines, count(board.moves())));
        CHECK(analysis.lines.front().score.lead == minimax(board));
        for (const PrincipalVariation& line : analysis.lines) {
            CHECK(line.score.exact);
            CHECK(line.score.lead == -minimax(board.after(*parse_square(line.actions.front()))));
        }
    }
}

TEST_CASE("Guesses that are left in the tables do not spoil an exact score") {
    Random random(4);
    Tables tables(1);
    NodeCounter counter;
    const auto searcher = classic_searcher(tables, counter);
    int wrong_guesses = 0;
    for (int round = 0; round < 12 && wrong_guesses < 2; ++round) {
        const Board board = random_board(13, random);
        const int high = searcher->solve(board, -square_count - 1, square_count + 1, 0, Selectivity::high);
        const int exact =
            searcher->solve(board, -square_count - 1, square_count + 1, high, Selectivity::exact);
        if (high == exact) continue;
        CHECK(alpha_beta(board, exact - 1, exact + 1) == exact);
        ++wrong_guesses;
    }
    CHECK(wrong_guesses > 0);
}

TEST_CASE("Threads that divide an ending find what one thread finds") {
    Random random(6);
    for (int round = 0; round < 3; ++round) {
        const OthelloGame game({random_board(15, random)});
        CHECK(thought(game, {.nodes = 2'000'000, .threads = 3}).lines.front().score.lead ==
              thought(game, {.nodes = 2'000'000}).lines.front().score.lead);
    }
}

TEST_CASE("Threads that divide a middle game rank each move once") {
    Random random(7);
    for (int round = 0; round < 4; ++round) {
        const Board board = random_board(40, random);
        const Analysis analysis = thought(OthelloGame({board}), {.depth = 8, .threads = 4, .lines = 3});
        CHECK(analysis.depth == 8);
        Bitboard ranked = 0;
        for (const PrincipalVariation& line : analysis.lines)
            ranked |= bit(*parse_square(line.actions.front()));
        CHECK(count(ranked & board.moves()) == std::min(3, count(board.moves())));
    }
}

TEST_CASE("A search that runs out of nodes calls no guess exact") {
    Random random(8);
    const OthelloGame game({random_board(17, random)});
    const Score truth = thought(game, {.nodes = 5'000'000}).lines.front().score;
    REQUIRE(truth.exact);
    for (std::uint64_t nodes = 100; nodes < 200'000; nodes *= 3) {
        const Score score = thought(game, {.nodes = nodes}).lines.front().score;
        CHECK((!score.exact || *score.lead <= *truth.lead));
        if (nodes < 1000) CHECK(!score.exact);
    }
}

TEST_CASE("An answer says how sure it is: by depth and selectivity, until it is exact") {
    Random random(8);
    const OthelloGame game({random_board(17, random)});
    const auto sureness = [&](int rounds) {
        const Analysis analysis = thought(game, {.depth = rounds});
        return std::tuple(analysis.depth, analysis.confidence.value_or(100), analysis.lines[0].score.exact);
    };
    CHECK(sureness(12) == std::tuple(12, 55, false));
    CHECK(sureness(13) == std::tuple(17, 92, false));
    CHECK(sureness(14) == std::tuple(17, 100, true));
}

TEST_CASE("Every level plays legal lines, and repeats itself with the same seed") {
    const auto game = game_after("f5d6c3d3c4f4");
    const auto engine = kind().engines.front().create({});
    for (int level = lowest_level; level < highest_level; ++level) {
        const SearchLimits limits{.level = level, .seed = 7};
        const PrincipalVariation line = must(engine->think(*game, Seat::first, limits, {}, {})).lines.front();
        CHECK(line.actions == thought(*game, limits).lines.front().actions);
        CHECK(std::abs(line.score.lead.value()) < 40);
        game_after(join(line.actions, " "), game->position());
    }
}

TEST_CASE("The coach gets a score for the move that it asks about") {
    const auto game = game_after("f5f6e6f4");
    const Analysis analysis = thought(*game, {.nodes = 50'000, .lines = 2, .also_score = "g7"});
    REQUIRE(analysis.lines.size() == 3);
    CHECK(analysis.lines[2].actions.front() == "g7");
    CHECK(*analysis.lines[0].score.lead >= *analysis.lines[1].score.lead);
    CHECK(analysis.lines[2].score.expectation < analysis.lines[0].score.expectation - 0.15);
}

TEST_CASE("A search that is stopped at once still has a move, and a finished game has none") {
    const std::stop_source source;
    source.request_stop();
    CHECK(thought(*game_after("f5"), {.threads = 2}, "", source.get_token()).lines.size() == 1);
    for (const EngineKind& engine : kind().engines)
        CHECK(!engine.create({})->think(*game_after(wipe_out), Seat::second, {}, {}, {}));
}

TEST_CASE("solve gives the published scores of FFO 1-19") {
    const auto path = testing::data_path("othello/ffo/fforum-1-19.obf");
    if (!path) return;
    const std::string text = testing::contents_of(*path);
    const std::vector<Problem> problems = must(read_problems(text));
    testing::ScriptedChannel output({});
    must(kind().solve(text, {}, output));
    REQUIRE(output.written().size() == 19);
    for (std::size_t index = 0; index < 19; ++index) {
        const auto fields = split_words(output.written()[index]);
        const std::string score = ":" + std::string(fields.at(2)) + ";";
        CHECK(problems[index].answers.substr(2).starts_with(score));
        CHECK_THAT(problems[index].answers, Catch::Contains(to_upper(fields.at(1)) + score));
    }
}

TEST_CASE("A wipe-out is found and proved, however many squares are empty") {
    const auto ffo_59 = game_after("", "-----------------------O--OOOOO---OOOOOXOOOOXXXX--XXOOXX--XX-O-X X");
    const Score score = thought(*ffo_59, {.nodes = 20'000'000}).lines.front().score;
    CHECK(score.exact);
    CHECK(score.lead == square_count);
}

TEST_CASE("solve passes where it must, and names a bad line") {
    testing::ScriptedChannel output({});
    const std::string rest(61, '-');
    must(kind().solve("My problems\r\nXO-" + rest + " O;\r\n\r\nXX-" + rest + " X\r\n", {}, output));
    CHECK(output.written().at(0).starts_with("1 pass -64 "));
    CHECK(output.written().at(1).starts_with("2 none +64 "));
    CHECK_THAT(refusal(kind().solve("\nXO" + rest + " O", {}, output)), Catch::StartsWith("Line 2: "));
    CHECK_THAT(refusal(kind().solve("hello", {}, output)), Catch::Contains("no Othello position"));
}

}  // namespace
}  // namespace qiguan::othello
