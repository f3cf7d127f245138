#include <cstddef>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "games/othello/openings/names.h"
#include "tests/games/othello/helpers.h"

namespace qiguan::othello {
namespace {

using Moves = std::vector<std::string>;

const std::string usual_start = "---------------------------OX------XO--------------------------- X";

TEST_CASE("A move is read however it is typed, and a refusal says why") {
    const auto game = game_after("");
    CHECK(game->position() == usual_start);
    for (const char* typed : {"f5", "F5", " f 5 ", "ｆ５"})
        CHECK(must(game->parse(Seat::first, typed)).text == "f5");
    CHECK_THAT(refusal(game->parse(Seat::first, "d4")), Catch::Contains("already a disc on d4"));
    CHECK_THAT(refusal(game->parse(Seat::first, "a1")), Catch::Contains("would flip nothing"));
    CHECK_THAT(refusal(game->parse(Seat::first, "i9")), Catch::Contains("\"i9\" is not a square"));
    CHECK_THAT(refusal(game->parse(Seat::first, "pass")), Catch::Contains("need not pass"));
    CHECK(refusal(game->apply(Seat::second, "f5")) == "It is Black's turn.");
    CHECK(game->position() == usual_start);
}

TEST_CASE("A forced pass is announced, and the game goes on") {
    const auto game = game_after(wipe_out.substr(0, 56));
    CHECK(must(game->apply(Seat::first, "h8")).detail.english() == "White has no move and passes.");
    CHECK(game->status().alert.english() == "White has no move and passes.");
    CHECK(game->status().may_act == PerSeat<bool>{true, false});

    const auto from_text = game_after("", game->position().substr(0, 64) + " O");
    CHECK(from_text->status() == game->status());
}

TEST_CASE("The game ends when neither side can move") {
    const auto game = game_after(wipe_out);
    const Outcome outcome = game->status().outcome.value();
    CHECK(outcome.winner == Team::first);
    CHECK(outcome.explanation.english() == "Black has more discs: 43 to 0.");
    CHECK(outcome.details.back().english() == "With the empty squares: 64-0");
    CHECK(game->facts() == Facts{{"discs", "43 0"}});
    CHECK(game->choices(Seat::second).empty());
    CHECK(!game_after("", "X" + std::string(62, '-') + "O X")->status().outcome.value().winner);
}

TEST_CASE("The scene marks the last move, what it turned and what the cursor would flip") {
    const Scene scene = game_after("f5d6")->scene(
        {.seat = Seat::first, .cursor = Point{2, 4}, .preferences = {{"preview", "on"}}});
    CHECK(scene.at({3, 5}).last_to);
    CHECK(scene.at({3, 4}).changed);
    CHECK(scene.at({3, 4}).path);
    CHECK(!scene.at({3, 3}).path);
    CHECK(scene.at_cursor.english() == "c5 would flip 1.");
    CHECK(scene.sides[Seat::second].summary.english() == "3 discs");
    CHECK(kind().editor.compose(scene, Seat::first) == game_after("f5d6")->position());
}

TEST_CASE("Openings are named in every orientation, and keep their name afterwards") {
    CHECK(game_after("f5")->scene({}).remark.empty());
    for (const char* moves : {"f5d6c3d3c4", "c4e3f6e6f5", "e6f4c3c4d3", "d3c5f6f5e6e3"})
        CHECK(game_after(moves)->scene({}).remark.english() == "Tiger opening");
}

TEST_CASE("Positions are read as other programs write them") {
    const std::string ggs = "-------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *";
    for (const std::string& text : {ggs, to_lower(usual_start) + "; f5:+0;", "\ufeff" + usual_start + "\r\n"})
        CHECK(must(parse_position(text)) == Position{});
    CHECK_THAT(refusal(parse_position(usual_start.substr(1))), Catch::Contains("has 64 symbols"));
    CHECK_THAT(refusal(parse_position("-?" + usual_start.substr(2))), Catch::Contains("\"?\" on b1"));
    CHECK(refusal(parse_position(std::string(64, '-') + " X")) == "The position has no discs.");
}

TEST_CASE("Lists of moves are cut apart") {
    CHECK(split_moves("F5d6，ｃ３") == Moves{"f5", "d6", "c3"});
    CHECK(split_moves("1. f5 -- 2. d6 pass PAc3pa") == Moves{"f5", "d6", "c3"});
    CHECK(split_moves("f5i9c3 oops") == Moves{"f5", "i9", "c3", "oops"});
    CHECK(split_turns("PA f5 d6 -- c3----") == Moves{"pass f5", "d6 pass", "c3"});
}

TEST_CASE("A list of moves may name a pass only where it is forced") {
    const std::string forced = std::string(wipe_out).insert(2 * 29, " pass ");
    CHECK(game_after(forced)->position() == game_after(wipe_out)->position());
    CHECK(game_after("pass c1", "XO" + std::string(62, '-') + " O")->status().outcome);

    const auto start = game_after("");
    CHECK(refusal(start->parse(Seat::first, "f5 pass")) == "White has a move, and so may not pass.");
    CHECK(refusal(start->parse(Seat::first, "pass f5")) == "Black has a move, and so may not pass.");
    CHECK_THAT(refusal(game_after(wipe_out.substr(0, 2 * 28))->parse(Seat::first, "h8 pass pass")),
               Catch::Contains("Black has a move"));
}

TEST_CASE("Each step of the lesson has exactly the answers that its task describes") {
    using Test = bool (*)(const Board& board, Square move);
    const std::vector<Test> tasks{
        [](const Board&, Square) { return true; },
        [](const Board& board, Square move) { return count(board.flips(move)) == 3; },
        [](const Board& board, Square move) { return count(board.flips(move) & around(bit(move))) > 1; },
        [](const Board&, Square move) { return (bit(move) & corners) != 0; },
        [](const Board& board, Square move) { return (stable_discs(board.after(move)) & bit(move)) != 0; },
        [](const Board& board, Square move) { return Position{board.after(move)}.must_pass(); },
        [](const Board& board, Square move) { return (around(bit(move)) & corners & board.empty()) == 0; },
        [](const Board& board, Square move) {
            return count((bit(move) << 1 | bit(move) >> 1) & board.enemy & 0xff) == 2;
        },
        [](const Board& board, Square move) { return count(around(bit(move)) & board.empty()) % 2 == 1; },
        [](const Board&, Square) { return true; },
    };
    const std::vector<LessonStep> lesson = kind().lesson();
    REQUIRE(lesson.size() == tasks.size());
    for (std::size_t step = 0; step < lesson.size(); ++step) {
        CAPTURE(step);
        const Board board =
            must(parse_position(must(new_game(kind(), lesson[step].setup))->position())).board;
        Moves answers;
        for (const Square move : Each{board.moves()})
            if (tasks[step](board, move)) answers.push_back(square_name(move));
        CHECK_THAT(answers, Catch::UnorderedEquals(lesson[step].answers));
    }
}

}  // namespace
}  // namespace qiguan::othello
