#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "games/go/counting/territory.h"
#include "tests/games/go/support.h"

namespace qiguan::go {
namespace {

std::string lines_of(const std::vector<Message>& messages) {
    return joined(messages, Message::verbatim("|")).english();
}

TEST_CASE("counting: by area, with its breakdown") {
    GoGame game = game_from(walled_position, "pass,pass");
    CHECK(game.status().needs_proposal);
    CHECK_FALSE(game.status().outcome);
    play_all(game, "propose B6 G4");
    CHECK(game.status().may_act == PerSeat<bool>{true, true});
    const Scene scene = game.scene({});
    CHECK(scene.at({1, 1}).dead);
    CHECK(scene.at({1, 1}).territory == Seat::first);
    CHECK(scene.help.back().english() == "White leads by 0.5.");
    play_all(game, "accept");
    CHECK(game.status().may_act == PerSeat<bool>{false, true});
    play_all(game, "accept");
    const Outcome outcome = game.status().outcome.value();
    CHECK(outcome.winner == Team::second);
    CHECK(lines_of(outcome.details) ==
          "Black: 28 points|  21 territory + 7 stones|White: 28.5 points|  14 territory + 7 stones|  + 7.5 "
          "komi");
    CHECK(refusal(game.apply(Seat::first, "A1")) == "The game is over.");
}

TEST_CASE("counting: by territory, a draw, and the handicap") {
    const std::string marks = "pass,pass,B6,dead G4,accept,accept";
    const auto outcome = [&](const Options& options) {
        return game_from(walled_position, marks, options).status().outcome.value();
    };
    CHECK(outcome({{"rules", "japanese"}}).explanation.english() == "Black wins by 0.5.");
    CHECK(outcome({{"rules", "japanese"}}).details[1].english() == "  21 territory + 1 prisoner");
    CHECK_FALSE(outcome({{"komi", "7"}}).winner);
    CHECK(outcome({{"handicap", "3"}}).explanation.english() == "Black wins by 3.5.");
}

TEST_CASE("counting: an acceptance that crosses a new mark is refused") {
    GoGame game = game_from(walled_position, "pass,pass,propose B6");
    const std::string stale = must(game.parse(Seat::first, "accept")).text;
    must(game.apply(Seat::second, "dead E1"));
    CHECK(game.scene({}).at({4, 0}).dead);
    CHECK(refusal(game.apply(Seat::first, stale)) == "The marks have changed. Look again before you accept.");
    play_all(game, "accept,E7");
    CHECK(game.status().may_act == PerSeat<bool>{true, true});
    CHECK_FALSE(game.scene({}).at({4, 0}).dead);
    CHECK(why_not(game, "A1") == "There is no stone on A1 to mark.");
    play_all(game, "resume,pass");
    CHECK(game.status().phase == Phase::play);
    CHECK(game.status().turn == Seat::second);
}

std::vector<std::string_view> rows_after(const std::vector<std::string_view>& lines,
                                         std::string_view heading) {
    const auto first = std::ranges::find(lines, heading) + 1;
    return {first, std::find_if(first, lines.end(),
                                [](std::string_view line) { return line.empty() || line.ends_with(':'); })};
}

TEST_CASE("counting: territory in goscorer's sekis and false eyes") {
    const auto folder = testing::data_path("go/scoring/seki");
    if (!folder) return;
    const auto paths = testing::files_under(*folder);
    CHECK(paths.size() == 91);
    for (const std::string& path : paths) {
        CAPTURE(path);
        const std::string text = testing::contents_of(path);
        const auto rows = rows_after(testing::all_lines(text), "BOARD:");
        FinalBoard board{Grid(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()))};
        std::string drawn;
        std::vector<Vertex> points;
        for (int y = 0; y < std::ssize(rows); ++y) {
            for (int x = 0; x < std::ssize(rows[y]); ++x) {
                const char mark = rows[y][x];
                points.push_back(board.grid.at(x, y));
                drawn += mark;
                if (mark != '.')
                    board.stones[mark == 'x' || mark == 'b' ? Color::first : Color::second].insert(
                        points.back());
                if (mark == 'b' || mark == 'w') board.dead.insert(points.back());
            }
        }
        const Territory territory = territory_of(board);
        for (std::size_t index = 0; index < points.size(); ++index) {
            if (territory.points.first.contains(points[index])) drawn[index] = 'z';
            if (territory.points.second.contains(points[index])) drawn[index] = 'a';
        }
        std::string expected;
        for (const std::string_view row : rows_after(testing::all_lines(text), "TERRITORY:")) expected += row;
        CHECK(drawn == expected);
    }
}

TEST_CASE("counting: professional games come to their recorded results") {
    const auto folder = testing::data_path("go/scoring/pro");
    if (!folder) return;
    const auto rows = testing::table_rows(*folder + "/expected.tsv");
    CHECK(rows.size() == 61);
    for (const auto& row : rows) {
        CAPTURE(row[0]);
        const GoGame game = end_of_record(first_record(testing::contents_of(*folder + "/" + row[0])));
        CHECK(fact_of(game, "captures") == row[4] + " " + row[5]);
        const VertexSet dead = must(read_action("propose " + row[6], game.state().size())).stones;
        CHECK(margin_text(count(game.state().board(), dead, game.state().rules()).margin()) == row[3]);
    }
}

}  // namespace
}  // namespace qiguan::go
