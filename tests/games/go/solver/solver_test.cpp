// The solver on shapes whose status every book gives.
#include "games/go/solver/solver.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "games/go/protocol/solve.h"
#include "games/go/puzzles/group_status.h"
#include "games/go/solver/capture.h"
#include "games/go/view/scene.h"
#include "tests/games/go/support.h"
#include "tests/support/scripted_channel.h"

namespace qiguan::go {
namespace {

// The top left of a 9x9 board.
std::string corner_position(std::vector<std::string> rows, const std::string& turn = "b") {
    constexpr std::size_t size = 9;
    rows.resize(size);
    for (std::string& row : rows) row.resize(size, '.');
    return join(rows, "/") + " " + turn;
}

struct Reading {
    Reading(const std::vector<std::string>& rows, const std::string& goal)
        : board(must(read_position(corner_position(rows)))),
          reader(reader_for(read_goal(goal, board).value(), board, context)) {}

    Board with_turn(Stone side) const {
        Board copy = board;
        copy.give_turn(side);
        return copy;
    }
    std::optional<Fate> fate(Stone first) const { return reader->fate(with_turn(first)); }
    std::string winners(Stone first, Fate wanted) const {
        VertexSet moves;
        const auto found = reader->winning_moves(with_turn(first), wanted);
        for (const Vertex move : found.value()) moves.insert(move);
        return vertex_names(moves, board.size());
    }

    search::Limiter limiter{{.nodes = 2'000'000}, {}, {}, 1};
    ProofContext context{limiter};
    Board board;
    std::unique_ptr<Reader> reader;
};

const std::vector<std::string> straight_three{"...OX", "OOOOX", "XXXXX"};

}  // namespace

TEST_CASE("the middle of a straight three decides its life") {
    Reading three(straight_three, "kill A8");
    CHECK(three.fate(Stone::black) == Fate::dead);
    CHECK(three.fate(Stone::white) == Fate::alive);
    CHECK(three.winners(Stone::black, Fate::dead) == "B9");
    CHECK(three.winners(Stone::white, Fate::alive) == "B9");
}

TEST_CASE("settled shapes have one fate, whoever plays first") {
    const auto [rows, stone, fate] = GENERATE(table<std::vector<std::string>, std::string, Fate>({
        {{"....OX", "OOOOOX", "XXXXXX"}, "A8", Fate::alive},    // straight four
        {{"..OX", "..OX", "OOOX", "XXXX"}, "A7", Fate::dead},   // square four
        {{".XXX.OX", "OOOOOOX", "XXXXXXX"}, "A8", Fate::seki},  // three stones in a five-point row
        {{".O.OX", "OOOOX", "XXXXX"}, "A8", Fate::alive},       // two eyes
        {{".O.OX", "OOOXX", "XXXX"}, "A8", Fate::dead},         // one of them false
    }));
    Reading shape(rows, "live " + stone);
    CHECK(shape.fate(Stone::black) == fate);
    CHECK(shape.fate(Stone::white) == fate);
}

TEST_CASE("outside liberties decide the rectangular six in the corner") {
    CHECK(Reading({"...OX", "...OX", "OOOOX", "XXXXX"}, "kill A7").fate(Stone::black) == Fate::dead);
    CHECK(Reading({"...OX", "...OX", "OOOOX", ".XXXX", "XX"}, "kill A7").fate(Stone::black) == Fate::ko);
    CHECK(Reading({"...OX", "...OX", "OOOOX", "..XXX", "XXX"}, "kill A7").fate(Stone::black) == Fate::alive);
}

TEST_CASE("a group in the open is not read") {
    CHECK_FALSE(Reading({"", "", "..OO", "...X"}, "kill C7").reader);
}

TEST_CASE("a ladder works where it meets no breaker") {
    std::vector<std::string> rows{"", "", "", "....X", "...XO", ".....X"};
    const auto ladders = [&rows] {
        Reading chase(rows, "capture E5");
        chase.reader = capture_reader(chase.board, vertex_at(4, 4), 2, chase.context);
        return chase.winners(Stone::black, Fate::dead);
    };
    CHECK(ladders() == "F5 E4");
    rows[1] = ".......O";
    CHECK(ladders() == "F5");
    rows.insert(rows.end(), {"", ".O"});
    CHECK(ladders().empty());
}

TEST_CASE("a net catches a stone") {
    Reading net({"", "..XX", ".XO", ".X"}, "capture C7");
    CHECK_THAT(net.winners(Stone::black, Fate::dead), Catch::Contains("D6"));
    CHECK(net.fate(Stone::white) == Fate::alive);
}

TEST_CASE("a reading that runs out of nodes gives no answer") {
    Reading six({"...OX", "...OX", "OOOOX", "..XXX", "XXX"}, "kill A7");
    six.context.allow(5);
    CHECK_FALSE(six.fate(Stone::black));
}

TEST_CASE("a goal's text reads back") {
    const Board board(must(read_position(corner_position(straight_three))));
    for (const std::string text : {"kill A8", "kill A8 ko", "live A8", "live A8 seki", "capture A8"})
        CHECK(goal_text(read_goal(text, board).value(), 9) == text);
    for (const char* text : {"", "kill", "kill A9", "kill Z1", "eat A8"}) CHECK_FALSE(read_goal(text, board));
}

TEST_CASE("a group's status is told for both sides") {
    const GoGame game = game_from(corner_position(straight_three));
    const GroupStatus status = must(group_status(game, {0, 1}, {}));
    CHECK(joined(status.sentences, Message::verbatim(" ")).english() ==
          "White first, at B9: The group lives. Black first, at B9: The group dies.");
    CHECK(status.stones.size() == 5);
    CHECK(refusal(group_status(game, {0, 0}, {})) == "There is no stone on A9.");
    CHECK_THAT(refusal(group_status(game, {0, 2}, {})), Catch::Contains("not shut in"));
}

TEST_CASE("solve answers each problem from its position, and goes on past a bad one") {
    const std::string stones = "SZ[9]AW[da][ab][bb][cb][db]AB[ea][eb][ac][bc][cc][dc][ec]";
    testing::ScriptedChannel channel({});
    const auto solved =
        solve_problems("(;" + stones + ";B[aa]C[Correct])(;SZ[9];B[aa])(;" + stones + "PL[W])",
                       {.move_time = Milliseconds(50), .time_in_nodes = true}, channel);
    CHECK_THAT(refusal(solved), Catch::StartsWith("Problem 2: "));
    CHECK_THAT(join(channel.written(), "\n"),
               Catch::StartsWith("1 B9 kill ") && Catch::Contains("\n3 B9 live "));
}

}  // namespace qiguan::go
