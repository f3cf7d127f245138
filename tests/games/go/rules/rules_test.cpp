#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "games/go/counting/grid.h"
#include "tests/games/go/support.h"
#include "tests/support/sandbox.h"
#include "tests/support/skip.h"

namespace qiguan::go {
namespace {

const std::string ko_position = "7/7/2XO3/1XO1O2/2XO3/7/7 b";
const Options japanese_rules{{"rules", "japanese"}};

TEST_CASE("rules: a capture, and a ko that may be retaken only later") {
    GoGame game = game_from(ko_position, "d4");
    CHECK(game.position() == "7/7/2XO3/1X1XO2/2XO3/7/7 w C4 1 0");
    CHECK(game_from(game.position()).position() == game.position());
    CHECK(why_not(game, "C4") == "C4 retakes the ko: play elsewhere first.");
    CHECK(game.scene({Seat::second, Point{2, 3}}).at_cursor.english() == why_not(game, "C4"));
    play_all(game, "A1,A7,C4");
    CHECK(fact_of(game, "captures") == "1 1");
}

TEST_CASE("rules: a refusal says why") {
    const GoGame game = game_from("5/5/5/O4/1O3 b");
    CHECK(why_not(game, "A1") == "A1 is suicide: the stone would have no liberty.");
    CHECK(why_not(game, "A2") == "There is already a stone on A2.");
    CHECK(why_not(game, "F1") == "F1 is off the board, which runs from A1 to E5.");
    CHECK(why_not(game, "i3") == "There is no column I: the letters go from H to J.");
    CHECK(why_not(game, "") == "\"\" is not a point. Give a column and a row, such as D4.");
    CHECK(why_not(game, "dead A2") == "Counting begins when both players have passed.");
    CHECK(why_not(game, "setup black C3") == "Only a record can set up stones during a game.");
    CHECK(refusal(game.parse(Seat::second, "C3")) == "It is Black's move.");
    CHECK(must(game.parse(Seat::first, " ｃ３ ")).text == "C3");
    CHECK(must(game.parse(Seat::first, "停一手")).text == "pass");
}

TEST_CASE("rules: a triple ko is forbidden by Chinese rules and void by Japanese") {
    const std::string three_kos = "1XO6/XO1O5/1XO6/1OX6/OX1X5/1OX6/1XO6/XO1O5/1XO6 b";
    const std::string five = "C8,C5,C2,B8,B5";
    CHECK(why_not(game_from(three_kos, five), "B2") == "B2 would repeat an earlier position (superko).");
    GoGame game = game_from(three_kos, five + ",B2," + five, japanese_rules);
    CHECK_FALSE(game.status().outcome);
    play_all(game, "B2");
    CHECK(game.status().outcome.value().reason == "repetition");
    CHECK(refusal(game.apply(Seat::first, "J1")) == "accepted");
}

TEST_CASE("rules: what only records hold is applied with a remark") {
    GoGame game = game_from(ko_position, "D4");
    CHECK(must(game.apply(Seat::second, "C4")).remark.english() ==
          "C4 retakes the ko at once, which the rules forbid.");
    CHECK(must(game.apply(Seat::second, "A2")).remark.english() == "White moves out of turn.");
    CHECK_FALSE(must(game.apply(Seat::first, "setup white B1 empty E4 next black")).is_move);
    CHECK(must(game.apply(Seat::first, "A1")).remark.english() == "A1 is suicide, which the rules forbid.");
    CHECK(game.position() == "7/7/2XO3/1XO4/2XO3/O6/1O5 w - 1 2");
}

TEST_CASE("rules: komi and handicap") {
    CHECK(fact_of(game_from(""), "size") == "19");
    CHECK(fact_of(game_from(""), "komi") == "7.5");
    CHECK(fact_of(game_from("", "", japanese_rules), "komi") == "6.5");
    CHECK(fact_of(game_from("", "", {{"komi", "-3.0"}}), "komi") == "-3");
    const GoGame first_move = game_from("", "", {{"size", "5"}, {"handicap", "1"}});
    CHECK(first_move.position() == "5/5/5/5/5 b - 0 0");
    CHECK(fact_of(first_move, "komi") == "0");
    CHECK(game_from("", "", {{"size", "7x7"}, {"handicap", "3"}}).position() ==
          "7/7/2X1X2/7/2X4/7/7 w - 0 0");
    CHECK(refusal(new_game(kind(), {{{"size", "7"}, {"handicap", "5"}}})) ==
          "A 7x7 board takes a handicap of at most 4.");
    for (const Options& bad : {Options{{"size", "4"}},
                               {{"size", "20"}},
                               {{"size", "9x13"}},
                               {{"komi", "nan"}},
                               {{"komi", "6.3"}},
                               {{"handicap", "-1"}},
                               {{"handicap", "10"}}})
        CHECK_FALSE(new_game(kind(), {bad}));
}

TEST_CASE("rules: position text") {
    CHECK(game_from("...../.xo../5/5/5 W").position() == "5/1XO2/5/5/5 w - 0 0");
    const auto fault = [](const char* text) { return refusal(read_position(text)); };
    CHECK(fault("5/5") == "A Go position has 5 to 19 rows with / between them; this one has 2.");
    CHECK(fault("5/99999999999X/5/5/5") == "Row 4 of the position does not have 5 points.");
    CHECK(fault("5/5/2Q2/5/5") == "Row 3 of the position may hold only X, O, dots and numbers.");
    CHECK(fault("XO3/O4/5/5/5") == "The group at A5 has no liberty.");
    CHECK(fault("5/5/5/5/5 b C3") == "There is no ko at C3.");
    const GoGame game = game_from(ko_position);
    CHECK(kind().editor.compose(game.scene({}), Seat::first) == game.position());
}

TEST_CASE("rules: perft") {
    const Setup small{{{"size", "5"}}};
    CHECK(must(kind().perft(small, 1)) == 26);
    // Stone and stone, stone and pass either way round, and two passes.
    CHECK(must(kind().perft(small, 2)) == 25 * 24 + 2 * 25 + 1);
}

TEST_CASE("rules: atari warnings show only when asked for") {
    const GoGame game = game_from("7/7/3O3/2OXO2/7/1O5/O6 b");
    const ViewOptions view_options{Seat::first, Point{0, 5}, {}, {{"atari-warnings", "on"}}};
    CHECK(game.scene(view_options).at({3, 3}).danger);
    CHECK(game.scene(view_options).at_cursor.english() == "Careful: a stone on A2 would be in atari.");
    CHECK_FALSE(game.scene({}).at({3, 3}).danger);
}

TEST_CASE("rules: the lesson's count is right") {
    const std::vector<LessonStep> lesson = kind().lesson();
    const auto wall = std::ranges::find_if(lesson, [](const LessonStep& step) {
        return step.praise.english().find("Black holds 28 points and White 21") != std::string::npos;
    });
    REQUIRE(wall != lesson.end());
    const Count count = game_from(wall->setup.position, wall->answers[0]).state().count();
    CHECK(count.total(Color::first) == 28);
    CHECK(count.total(Color::second) - count.rules.komi == 21);
}

TEST_CASE("board: incremental updates agree with a recomputation") {
    Random random(7);
    Board board({.size = 7});
    const Grid grid(7, 7);
    for (int ply = 0; ply < 600; ++ply) {
        const Vertex move = random.pick(board.empty_points());
        const bool legal = board.is_legal(move);
        const std::uint64_t foreseen = board.hash_after(move);
        board.play_unchecked(move);
        const Diagram diagram = board.diagram();
        const Board fresh(diagram);
        bool sound = board.hash() == fresh.hash() && (!legal || board.hash() == foreseen);
        for (const Vertex point : grid.points()) {
            sound &= board.pattern(point) == fresh.pattern(point);
            if (!is_stone(board.at(point))) continue;
            const VertexSet chain =
                grid.flood_fill(VertexSet(point), diagram.stones[color_of(board.at(point))]);
            const VertexSet liberties = grid.adjacent(chain) - diagram.stones.first - diagram.stones.second;
            sound &= board.chain_stones(point) == chain && board.stone_count(point) == chain.size() &&
                     board.liberty_count(point) == liberties.size();
            if (liberties.size() == 1) sound &= board.only_liberty(point) == liberties.front();
            if (liberties.size() != 2) continue;
            for (const Vertex liberty : board.both_liberties(point)) sound &= liberties.contains(liberty);
        }
        REQUIRE(sound);
    }
}

constexpr const char* gnugo_path = "/usr/games/gnugo";

// Commands for GNU Go, each with the reply that these rules expect.
struct Examination {
    std::string script;
    std::vector<std::pair<std::string, std::string>> expected;

    void ask(const std::string& command, const std::string& reply) {
        script += command + '\n';
        expected.emplace_back(command, trim(reply));
    }

    void check(const std::string& flags) const {
        const testing::TemporaryFolder folder;
        const std::string command =
            gnugo_path + (" --mode gtp " + flags + " < '" + folder.write("script", script) + "' > '" +
                          folder / "replies" + "'");
        REQUIRE(std::system(command.c_str()) == 0);  // NOLINT(bugprone-command-processor)
        const std::string text = testing::contents_of(folder / "replies");
        std::vector<std::string_view> replies = testing::all_lines(text);
        std::erase(replies, "");
        REQUIRE(replies.size() == expected.size());
        for (std::size_t index = 0; index < replies.size(); ++index)
            if (trim(replies[index]) != expected[index].second)
                FAIL(index << ": " << expected[index].first << " gave " << replies[index] << ", not "
                           << expected[index].second);
    }
};

// Tries any point at all, and often the one just emptied, so that every kind of refusal comes up.
void examine_random_game(Examination& exam, int size, const Rules& rules, Random& random,
                         std::array<int, 5>& bans) {
    exam.ask("boardsize " + std::to_string(size), "=");
    exam.ask("clear_board", "=");
    Position position({.size = size}, rules);
    for (int tries = 0, played = 0; tries < 2500 && played < 400; ++tries) {
        const Board& board = position.board();
        Vertex move = random.pick(board.empty_points());
        if (random.below(5) == 0) move = vertex_at(random.below(size), random.below(size));
        if (!position.last_taken().empty() && random.below(2) == 0) move = position.last_taken().front();
        if (random.below(30) == 0) move = pass;
        const Color mover = color_of(board.turn());
        const std::string colour = mover == Color::first ? "black" : "white";
        const Ban ban = position.ban_on(move);
        ++bans[static_cast<int>(ban)];
        exam.ask("play " + colour + " " + vertex_name(move, size), ban == Ban::none ? "=" : "? illegal move");
        if (ban != Ban::none) continue;
        position.play_unchecked(board.turn(), move);
        ++played;
        exam.ask("captures " + colour, "= " + std::to_string(board.captures_by(mover)));
        exam.ask("list_stones " + colour, "= " + vertex_names(board.diagram().stones[mover], size));
    }
}

TEST_CASE("rules: GNU Go agrees on every random move and on the handicap stones") {
    if (std::FILE* program = std::fopen(gnugo_path, "r"))
        std::fclose(program);
    else
        return testing::report_skipped("no /usr/games/gnugo");
    Random random(2024);
    std::array<int, 5> bans{};
    for (const bool japanese : {false, true}) {
        Examination exam;
        for (const int size : {5, 5, 5, 5, 5, 5, 6, 7, 9, 13, 19})
            examine_random_game(exam, size, {japanese ? RuleSet::japanese : RuleSet::chinese}, random, bans);
        for (int size = 7; size <= largest_size; ++size) {
            for (int stones = 2; stones <= largest_handicap(size); ++stones) {
                exam.ask("boardsize " + std::to_string(size), "=");
                exam.ask("fixed_handicap " + std::to_string(stones),
                         "= " + vertex_names(handicap_stones(size, stones), size));
            }
        }
        exam.check(japanese ? "--simple-ko" : "--positional-superko");
    }
    for (const int times : bans) CHECK(times > 0);
}

}  // namespace
}  // namespace qiguan::go
