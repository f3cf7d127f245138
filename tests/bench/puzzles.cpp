// Checks the puzzles and the Go solver against others:
//     build/bench/puzzles agree GAME PROTOCOL:COMMAND COUNT NODES    an engine's first move, on a seeded
//     sample build/bench/puzzles solve MS FILE...                           the solver's, on Go problems with
//     marked solutions
#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <exception>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/engines/outside_engine.h"
#include "core/puzzles/attempt.h"
#include "core/puzzles/problem_book.h"
#include "core/puzzles/puzzle_set.h"
#include "games/catalog.h"
#include "games/go/game.h"
#include "games/go/go.h"
#include "games/go/rules/notation.h"
#include "games/go/solver/solver.h"

namespace qiguan {
namespace {

struct Hits {
    int right = 0;
    int all = 0;

    void add(bool is_right) {
        right += is_right ? 1 : 0;
        ++all;
    }
};

void print_hits(const std::map<std::string, Hits>& classes) {
    for (const auto& [name, hits] : classes)
        fmt::print("{}: {} of {}, {:.1f}%\n", name, hits.right, hits.all, 100.0 * hits.right / hits.all);
}

Result<void> count_agreement(const GameKind& kind, const std::string& command, std::size_t count,
                             std::uint64_t nodes) {
    const auto config = read_outside_engine(kind, command);
    if (!config || !kind.puzzles) return config ? fail("{0} has no puzzles.", kind.title) : config.failure();
    OutsideEngine engine(*config, kind.engines.front().create({}));
    std::vector<PuzzleSet::Entry> sample = PuzzleSet(kind.puzzles->rows()).entries();
    Random(1).shuffle(sample);
    sample.resize(std::min(count, sample.size()));
    std::map<std::string, Hits> classes;
    for (const PuzzleSet::Entry& entry : sample) {
        const auto puzzle = read_puzzle_row(entry.row);
        const auto game = puzzle ? new_game(kind, puzzle->setup) : puzzle.failure();
        const auto analysis =
            game ? engine.think(**game, (*game)->status().turn, {.nodes = nodes, .analysing = true}, {}, {})
                 : game.failure();
        if (!analysis) return analysis.failure();
        const std::string& move = analysis->lines.front().actions.front();
        if (move != puzzle->solution.front()) fmt::print("{} for {}\n", move, entry.row);
        for (const std::string& name : {puzzle->themes.front(), std::string("all")})
            classes[name].add(move == puzzle->solution.front());
    }
    print_hits(classes);
    return {};
}

// The solver gets the starting position alone, and so many milliseconds of CPU time.
Result<void> count_solved(Milliseconds time, std::span<const std::string> paths) {
    std::map<std::string, Hits> classes;
    for (const std::string& path : paths) {
        const auto book = ProblemBook::open(go::kind(), path);
        if (!book) return book.failure();
        for (std::size_t index = 0; index < book->size(); ++index) {
            const auto problem = book->read(index);
            const auto attempt = problem ? Attempt::begin(go::kind(), *problem) : problem.failure();
            if (!attempt) return attempt.failure();
            const go::Board& board = dynamic_cast<const go::GoGame&>(attempt->start()).state().board();
            const auto solution = go::solve_problem(board, {.move_time = time, .cpu_time = true}, {});
            if (!solution) return solution.failure();
            const std::string move = go::vertex_name(solution->move, board.size());
            const auto ruling = attempt->look_up(move);
            const bool is_right = ruling && ruling->verdict == PuzzleRuling::Verdict::solves;
            if (!is_right)
                fmt::print("missed {} {}: {} {}\n", book->name(), index + 1, move,
                           solution->goal ? go::goal_text(*solution->goal, board.size()) : "");
            for (const char* name : {solution->goal ? "proven" : "unproven", "all"})
                classes[name].add(is_right);
        }
    }
    print_hits(classes);
    fmt::print("CPU: {:.2f} s a problem\n",
               static_cast<double>(std::clock()) / CLOCKS_PER_SEC / classes["all"].all);
    return {};
}

Result<void> run_puzzle_bench(std::span<const std::string> words) {
    if (words.size() > 2 && words[0] == "solve" && parse_int(words[1]))
        return count_solved(Milliseconds(*parse_int(words[1])), words.subspan(2));
    if (words.size() != 5 || words[0] != "agree" || !parse_unsigned(words[3]) || !parse_unsigned(words[4]))
        return Failure{Message::verbatim(
            "usage: puzzles agree GAME PROTOCOL:COMMAND COUNT NODES\n       puzzles solve MS FILE...")};
    const auto kind = find_game(catalog(), words[1]);
    return kind ? count_agreement(**kind, words[2], *parse_unsigned(words[3]), *parse_unsigned(words[4]))
                : kind.failure();
}

}  // namespace
}  // namespace qiguan

int main(int count, char** words) try {
    const auto done = qiguan::run_puzzle_bench(std::vector<std::string>(words + 1, words + count));
    if (!done) fmt::print(stderr, "{}\n", done.error().english());
    return done ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
