// The built-in puzzles of every game, the rulings on other moves, problem files, and the player's progress.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/puzzles/attempt.h"
#include "core/puzzles/course.h"
#include "core/storage/player_database.h"
#include "core/study/progress.h"
#include "games/catalog.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

using Verdict = PuzzleRuling::Verdict;
using Stage = Attempt::Stage;
using Moves = std::vector<std::string>;

const GameKind& puzzle_game(const std::string& id) {
    return *must(find_game(catalog(), id));
}

Attempt attempt_at(const std::string& game, const std::string& position, const Moves& solution,
                   const std::string& goal) {
    const GameKind& kind = puzzle_game(game);
    return must(Attempt::begin(
        kind,
        must(problem_of(kind, Puzzle{.setup = {.position = position}, .solution = solution, .goal = goal}))));
}

Attempt attempt_in(const std::string& text) {
    const RecordFile file = must(open_record_text(catalog(), text));
    return must(Attempt::begin(*file.kind, must(problem_of(*file.kind, must(file.read(0))))));
}

// Rules on the move, plays it, and plays whatever follows.
PuzzleRuling answer(Attempt& attempt, const std::string& move) {
    const auto known = attempt.look_up(move);
    PuzzleRuling ruling = known ? *known : must(attempt.ruling(move)({}));
    attempt.take(move, ruling);
    while (attempt.has_queued_move()) attempt.play_queued_move();
    return ruling;
}

struct PuzzleHome {
    TemporaryFolder home;
    ScopedVariable data_home{"XDG_DATA_HOME", home / "data"};
    OnDamage no_trouble = [](const Message& trouble) { FAIL(trouble.english()); };

    Course course(CoursePlan plan = {}) const {
        return {puzzle_game("othello"), std::move(plan), true, no_trouble};
    }
};

constexpr const char* two_chariots = "4k4/R8/9/9/9/9/9/9/7R1/3K5 w";
constexpr const char* three_in_a_row = "3OX4/OOOOX4/XXXXX4/9/9/9/9/9/9 b";
constexpr const char* sgf_three = "(;SZ[9]AW[da][ab][bb][cb][db]AB[ea][eb][ac][bc][cc][dc][ec]";

}  // namespace

TEST_CASE("each built-in set is large, sorted, without twins, and has only known themes") {
    const auto [game, least] =
        GENERATE(table<std::string, std::size_t>({{"xiangqi", 3000}, {"go", 1000}, {"othello", 1000}}));
    const GameKind& kind = puzzle_game(game);
    const PuzzleSet set(kind.puzzles->rows());
    CHECK(set.entries().size() >= least);
    CHECK(std::ranges::is_sorted(set.entries(), {}, &PuzzleSet::Entry::rating));
    CHECK(set.entries().front().rating < 700);
    CHECK(set.entries().back().rating > 2000);
    std::set<std::string_view> ids;
    std::set<std::string_view> themes;
    for (const PuzzleSet::Entry& entry : set.entries()) {
        ids.insert(entry.id);
        for (const std::string_view theme : split(entry.themes, ',')) themes.insert(theme);
    }
    CHECK(ids.size() == set.entries().size());
    for (const std::string_view theme : themes) CHECK(refusal(find_theme(kind, theme)) == "accepted");
}

TEST_CASE("a sample of the built-in puzzles is solved by its solutions") {
    const std::string game = GENERATE("xiangqi", "go", "othello");
    const GameKind& kind = puzzle_game(game);
    const PuzzleSet set(kind.puzzles->rows());
    for (std::size_t index = 0; index < set.entries().size(); index += 37) {
        const Puzzle puzzle = must(read_puzzle_row(set.entries()[index].row));
        INFO(set.entries()[index].row);
        Attempt attempt = must(Attempt::begin(kind, must(problem_of(kind, puzzle))));
        CHECK(puzzle.id == puzzle_id(attempt.start()));
        CHECK_FALSE(kind.puzzles->task(attempt.start(), puzzle.goal).sentence.empty());
        while (attempt.stage() == Stage::solving) answer(attempt, attempt.solution().front());
        CHECK(attempt.log().plies().size() == puzzle.solution.size());
        const auto outcome = attempt.game().status().outcome;
        if (outcome || puzzle.goal.starts_with("mate"))
            CHECK(outcome.value().winner == kind.team_of(attempt.solver()));
    }
}

TEST_CASE("mirror images are one puzzle") {
    const GameKind& kind = puzzle_game("xiangqi");
    CHECK(puzzle_id(*must(new_game(kind, {.position = two_chariots}))) ==
          puzzle_id(*must(new_game(kind, {.position = "4k4/8R/9/9/9/9/9/9/1R7/5K3 w"}))));
}

TEST_CASE("another mate in time solves, a slower one costs nothing, and a miss is refuted") {
    Attempt other = attempt_at("xiangqi", two_chariots, {"h1h9"}, "mate 1");
    CHECK(answer(other, "h1h2").verdict == Verdict::second_best);
    CHECK(other.log().plies().empty());
    // Stalemate wins too.
    CHECK(answer(other, "h1f1").verdict == Verdict::solves);
    CHECK(other.stage() == Stage::solved);

    Attempt missed = attempt_at("xiangqi", "4k4/R8/9/9/9/9/9/9/2r4R1/3K5 w", {"h1h9"}, "mate 1");
    const PuzzleRuling ruling = answer(missed, "h1g1");
    CHECK(ruling.verdict == Verdict::fails);
    CHECK_FALSE(ruling.explanation.reason.empty());
    CHECK(missed.log().plies().size() > 1);
    missed.retry();
    CHECK(missed.game().position() == missed.start().position());
    CHECK(answer(missed, "h1h9").verdict == Verdict::solves);
}

TEST_CASE("every other first move of an Othello puzzle fails, with a reason") {
    const GameKind& kind = puzzle_game("othello");
    Attempt attempt = must(Attempt::begin(
        kind,
        must(problem_of(kind, must(read_puzzle_row(PuzzleSet(kind.puzzles->rows()).entries()[300].row))))));
    for (const Choice& choice : attempt.start().choices(attempt.solver())) {
        // The search rules on the right move too.
        const PuzzleRuling ruling = must(attempt.ruling(choice.action)({}));
        CHECK((ruling.verdict == Verdict::solves) == (choice.action == attempt.solution().front()));
        CHECK((ruling.verdict == Verdict::solves) == ruling.explanation.reason.empty());
    }
}

TEST_CASE("the solver refutes a wrong move in Go, and accepts another that kills") {
    Attempt three = attempt_at("go", three_in_a_row, {"B9"}, "kill A8");
    CHECK(answer(three, "A9").explanation.reason.english() == "White answers at B9. The group lives.");
    CHECK(three.stage() == Stage::refuted);

    Attempt twisted = attempt_at("go", "2OX5/2OX5/OOOX5/XXXX5/9/9/9/9/9 b", {"A9"}, "kill A7");
    CHECK(answer(twisted, "B8").verdict == Verdict::solves);
}

TEST_CASE("the marks of problem files are read") {
    const std::string right =
        GENERATE("C[RIGHT]", "C[Also correct.]", "N[正解]", "C[黑活。正解！]", "TE[1]", ";C[Correct]");
    Attempt attempt = attempt_in(
        sgf_three + ("(;B[aa];W[ba]C[Not correct. The correct move is B9.])(;B[ba]" + right) + "))");
    CHECK(attempt.solution() == Moves{"B9"});
    const PuzzleRuling wrong = answer(attempt, "A9");
    CHECK(wrong.explanation.reason.english() == "Not correct. The correct move is B9.");
    CHECK(wrong.explanation.refutation == Moves{"B9"});
    attempt.retry();
    CHECK(answer(attempt, "C9").explanation.reason.english() == "White answers at B9. The group lives.");
    attempt.retry();
    answer(attempt, "B9");
    CHECK(attempt.stage() == Stage::solved);
}

TEST_CASE("without a right mark, the solution is the first line that is not wrong") {
    CHECK(attempt_in(sgf_three + std::string("(;B[ba];W[aa];B[ca])(;B[aa]))")).solution() ==
          Moves{"B9", "A9", "C9"});
    CHECK(attempt_in(sgf_three + std::string("(;B[aa];W[ba]WV[])(;B[ba]))")).solution() == Moves{"B9"});
}

TEST_CASE("a position alone gets its solution from a search") {
    Attempt attempt = attempt_in("[FEN \"" + std::string(two_chariots) + "\"]\n*\n");
    REQUIRE(attempt.lacks_solution());
    attempt.take_solution(attempt.posing()({}));
    CHECK(attempt.problem().puzzle.goal == "mate 1");
    answer(attempt, attempt.solution().at(0));
    CHECK(attempt.game().status().outcome);
}

TEST_CASE("an endgame in PGN accepts a mate that it does not hold") {
    Attempt attempt = attempt_in("[FEN \"" + std::string(two_chariots) + "\"]\n1. h1h9 1-0\n");
    CHECK(answer(attempt, "h1f1").verdict == Verdict::solves);
}

TEST_CASE("the public problem files open, each with a solution") {
    const auto folder = data_path("go/problems/gogameguru");
    if (!folder) return;
    const ProblemBook book = must(ProblemBook::open(puzzle_game("go"), *folder));
    REQUIRE(book.size() == 140);
    for (std::size_t index = 0; index < book.size(); ++index)
        CHECK_FALSE(must(book.read(index)).puzzle.solution.empty());
    CHECK(must(book.read(0)).puzzle.solution == Moves{"S1", "S2", "O1"});
    const ProblemBook endgame =
        must(ProblemBook::open(puzzle_game("xiangqi"), data_path("xiangqi/games/v15_endgame.xqf").value()));
    CHECK(must(endgame.read(0)).puzzle.solution.size() == 9);
}

TEST_CASE("a failed puzzle comes back at growing intervals") {
    using enum PuzzleResult::Kind;
    const Puzzle puzzle{.id = "a", .rating = 1000};
    PuzzleProgress progress;
    progress.add(puzzle, {failed, 100});
    const Rating after_failure = progress.rating;
    CHECK(after_failure.value < 1000);
    progress.add(puzzle, {solved, 100});
    std::vector<int> days;
    for (int day = 100; day < 400; ++day) {
        if (!progress.is_due("a", day)) continue;
        days.push_back(day);
        progress.add(puzzle, {day == 104 ? failed : solved, day});
    }
    CHECK(days == std::vector{101, 104, 105, 108, 115, 131, 166});
    CHECK(progress.rating == after_failure);

    progress.add({.id = "b", .rating = 1000}, {helped, 400});
    CHECK(progress.rating == after_failure);
    CHECK(progress.is_due("b", 401));
    progress.add({.id = "c", .rating = 1000}, {solved, 400});
    CHECK(progress.rating.value > after_failure.value);
    CHECK_FALSE(progress.is_due("c", 1000));
}

TEST_CASE_METHOD(PuzzleHome, "a course follows the rating, and brings a failed puzzle back the next day") {
    Course first = course();
    const Puzzle failed = must(first.next(10)).value().puzzle;
    CHECK(std::abs(failed.rating - 1000) < 250);
    first.record(failed, PuzzleResult::Kind::failed, 10);
    CHECK(must(course().next(10)).value().puzzle.id != failed.id);
    CHECK(must(course().next(11)).value().puzzle.id == failed.id);
    CHECK(course({CoursePlan::Mode::due}).due_count(10) == 0);
    CHECK(course({CoursePlan::Mode::due}).due_count(11) == 1);
    for (int solved = 0; solved < 12; ++solved)
        first.record(must(first.next(10)).value().puzzle, PuzzleResult::Kind::solved, 10);
    CHECK(course().progress().rating.value > 1250);
    CHECK(std::abs(must(course().next(10)).value().puzzle.rating - course().progress().rating.value) < 250);
    CHECK(std::ranges::count(must(course({.theme = "wedge"}).next(10)).value().puzzle.themes, "wedge") == 1);
}

TEST_CASE_METHOD(PuzzleHome, "the daily puzzle depends on the day alone, and counts a streak") {
    std::set<std::string> ids;
    for (const int day : {1, 3, 4}) {
        Course daily = course({.mode = CoursePlan::Mode::daily, .seed = 1});
        const Puzzle puzzle = must(daily.next(day)).value().puzzle;
        daily.record(puzzle, PuzzleResult::Kind::solved, day);
        CHECK(must(course({.mode = CoursePlan::Mode::daily, .seed = 2}).next(day)).value().puzzle == puzzle);
        ids.insert(puzzle.id);
    }
    CHECK(ids.size() == 3);
    CHECK(course().progress().daily_streak(5) == 2);
    CHECK(course().progress().daily_streak(6) == 0);
}

TEST_CASE_METHOD(PuzzleHome,
                 "progress outlasts a puzzle that has left the set, and a guest's is never stored") {
    Course guest(puzzle_game("othello"), {}, false, no_trouble);
    guest.record(must(guest.next(1)).value().puzzle, PuzzleResult::Kind::solved, 1);
    CHECK(guest.progress().puzzles.size() == 1);
    CHECK_FALSE(has_player_database());

    course().record({.id = "gone", .rating = 900}, PuzzleResult::Kind::failed, 1);
    Course later = course({CoursePlan::Mode::due});
    CHECK(later.progress().rating.value < 1000);
    CHECK(later.due_count(2) == 0);
    CHECK_FALSE(must(later.next(2)));
}

TEST_CASE_METHOD(PuzzleHome, "two writers at once lose no result") {
    constexpr int each = 10;
    std::map<std::string, int> stored{{"a", 0}, {"b", 0}};
    {
        std::vector<std::jthread> writers;
        writers.reserve(stored.size());
        for (auto& entry : stored)
            writers.emplace_back([&entry, &kind = puzzle_game("go")] {
                for (int number = 0; number < each; ++number)
                    if (store_puzzle_result(
                            kind, {.id = entry.first + std::to_string(number), .rating = 1000}, {}, {}))
                        ++entry.second;
            });
    }
    CHECK(stored == std::map<std::string, int>{{"a", each}, {"b", each}});
    PuzzleProgress alone;
    for (int number = 0; number < 2 * each; ++number)
        alone.add({.id = std::to_string(number), .rating = 1000}, {});
    const PuzzleProgress progress = must(read_puzzle_progress(puzzle_game("go"), no_trouble));
    CHECK(progress.puzzles.size() == 2 * each);
    CHECK(progress.rating == alone.rating);
}

TEST_CASE_METHOD(PuzzleHome, "a mistake that a review keeps becomes a puzzle") {
    const GameKind& kind = puzzle_game("xiangqi");
    Record record =
        must(must(open_record_text(catalog(), "[FEN \"3k5/9/9/9/r7R/9/9/9/9/4K4 w\"]\n1. i5h5 *\n")).read(0));
    record.own_seat = Seat::first;
    Review review;
    review.moves.emplace_back().node = record.tree.line_end();
    static_cast<Judgement&>(review.moves.back()) = {Seat::first, {{"i5a5", "d9d8"}}, {{"i5h5"}}, 1};
    must(keep_own_mistakes(kind, record, review, no_trouble));

    Course mine(kind, {CoursePlan::Mode::mistakes}, true, no_trouble);
    CHECK(mine.mistake_count(1) == 1);
    Attempt attempt = must(Attempt::begin(kind, must(mine.next(1)).value()));
    CHECK(attempt.problem().mistake == "i5h5");
    CHECK(answer(attempt, "i5h5").verdict == Verdict::fails);
    attempt.retry();
    answer(attempt, "i5a5");
    CHECK(attempt.stage() == Stage::solved);
    mine.record(attempt.problem().puzzle, PuzzleResult::Kind::solved, 1);
    CHECK(Course(kind, {CoursePlan::Mode::mistakes}, true, no_trouble).mistake_count(2) == 0);
}

}  // namespace qiguan::testing
