// A puzzle, and what a game with puzzles supplies: a built-in set, and a ruling on any move that is tried.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/coach.h"

namespace qiguan {

struct Puzzle {
    std::string id;  // made of the position alone, so that progress outlasts the set
    int rating = 0;  // 0 if it has none
    std::vector<std::string> themes;
    Setup setup;
    std::vector<std::string> solution;  // the main line, which starts with the solver's move
    // In the game's own words: "mate 3", "kill D4". Where it is empty, any move as good as the best will do.
    std::string goal;
    // "game", "variation" (a side line of that game) or "book", and then a space and its name.
    std::string source;

    bool operator==(const Puzzle&) const = default;
};

// The same for all the mirror images of a position. The game must have keys.
std::string puzzle_id(const Game& start);

// A set of puzzles is text, a row for each: id, rating, themes, position, solution, goal and source, with
// tabs between them.
std::string puzzle_row(const Puzzle& puzzle);
Result<Puzzle> read_puzzle_row(std::string_view row);

// A move that is not in the puzzle's solution.
struct PuzzleMove {
    const Game& start;
    std::string_view goal;
    const Game& view;  // before the move
    std::string action;
    std::size_t moves_made = 0;  // by the solver, until then
    std::size_t moves_left = 1;  // the solver's, in the solution from there on
};

struct PuzzleRuling {
    enum class Verdict : std::uint8_t {
        solves,
        second_best,  // no mistake, but not shown to reach the goal: a slower mate
        fails,
    };

    Verdict verdict = Verdict::fails;
    std::vector<std::string> rest;  // after a move that solves: the defence, and the solver's next moves
    Explanation explanation;        // of any other
};

struct PuzzleTask {
    Message sentence;           // "Mate in 3."
    std::vector<Point> marked;  // the stones that it speaks of
    Message success;            // what has been achieved once it is solved
};

// The answer to "can this group live?".
struct GroupStatus {
    std::vector<Message> sentences;
    std::vector<Point> stones;
    std::vector<Point> key_points;
};

// Every search here is bounded by nodes, so an answer is the same on every machine.
struct PuzzleRules {
    std::string_view (*rows)() = nullptr;  // the built-in set, the easiest first
    Message credit;
    std::vector<Motif> themes;
    PuzzleTask (*task)(const Game& start, std::string_view goal) = nullptr;
    Result<PuzzleRuling> (*rule)(const PuzzleMove& move, const std::stop_token& stop) = nullptr;
    // Finds the goal of somebody else's problem, and a solution if it comes without one. The goal is empty if
    // the search bears out none. Only those two fields are set.
    Puzzle (*pose)(const Game& start, const std::vector<std::string>& solution,
                   const std::stop_token& stop) = nullptr;
    // Whether a problem file marks its right lines. Otherwise the main line is the solution.
    bool files_mark_solutions = false;
    // Null in a game without groups.
    Result<GroupStatus> (*group_status)(const Game& view, Point stone, const std::stop_token& stop) = nullptr;
};

// The start of a line, as far as the solver's move of that number or else the solver's last move.
std::vector<std::string> solver_line(const Game& start, std::span<const std::string> line, std::size_t moves);

}  // namespace qiguan
