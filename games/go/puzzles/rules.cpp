#include "games/go/puzzles/rules.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/embed.h"
#include "games/go/game.h"
#include "games/go/puzzles/group_status.h"
#include "games/go/rules/notation.h"
#include "games/go/solver/enclosure.h"
#include "games/go/solver/solver.h"
#include "games/go/view/scene.h"
#include "search/gzip.h"

// Made by `make puzzles`; see docs/dev/puzzles.md.
QIGUAN_EMBED(go_puzzles, "games/go/puzzles/puzzles.gz");

namespace qiguan::go {
namespace {

using PuzzleVerdict = PuzzleRuling::Verdict;

// For a verdict, and again for the line that shows it.
constexpr std::uint64_t ruling_nodes = 1'500'000;
constexpr std::uint64_t showing_nodes = 300'000;
constexpr int refuting_answers = 2;
constexpr int posed_answers = 3;

const Board& board_of(const Game& game) {
    return dynamic_cast<const GoGame&>(game).state().board();
}

std::vector<std::string> move_names(const std::vector<Vertex>& moves, int size) {
    std::vector<std::string> names(moves.size());
    std::ranges::transform(moves, names.begin(), [size](Vertex move) { return vertex_name(move, size); });
    return names;
}

Message goal_sentence(const Goal& goal, const std::string& stone) {
    if (goal.kind == Goal::Kind::live) {
        if (goal.fate == Fate::ko)
            return msg("Save the group at {0}. A ko is the best that there is.", stone);
        return goal.fate == Fate::seki ? msg("Save the group at {0}. A seki will do.", stone)
                                       : msg("Make the group at {0} live.", stone);
    }
    if (goal.fate == Fate::ko) return msg("Attack the stones at {0}. A ko is the best that there is.", stone);
    return goal.kind == Goal::Kind::kill ? msg("Kill the group at {0}.", stone)
                                         : msg("Capture the stones at {0}.", stone);
}

Message outcome_sentence(const Goal& goal, Fate fate) {
    if (goal.kind != Goal::Kind::capture || fate == Fate::ko) return fate_sentence(fate);
    return fate == Fate::dead ? msg("The stones are caught.") : msg("The stones get away.");
}

PuzzleTask puzzle_task(const Game& start, std::string_view text) {
    const Board& board = board_of(start);
    const auto goal = read_goal(text, board);
    if (!goal) return {};
    PuzzleTask task{goal_sentence(*goal, vertex_name(goal->stone, board.size())),
                    {point_of(goal->stone)},
                    outcome_sentence(*goal, goal->fate)};
    const auto enclosure =
        goal->kind == Goal::Kind::capture ? std::nullopt : enclosure_of(board, goal->stone);
    for (const Vertex stone : enclosure ? enclosure->group : board.chain_stones(goal->stone))
        if (stone != goal->stone) task.marked.push_back(point_of(stone));
    return task;
}

Result<PuzzleRuling> rule_on_move(const PuzzleMove& move, const std::stop_token& stop) {
    const Board& before = board_of(move.view);
    const auto vertex = read_move(move.action, before.size());
    const auto goal = read_goal(move.goal, board_of(move.start));
    search::Limiter limiter({}, stop, {}, 1);
    ProofContext context(limiter);
    const auto reader = goal ? reader_for(*goal, board_of(move.start), context) : nullptr;
    if (!vertex || !reader) return fail("That is no move.");

    const Board after = after_move(before, *vertex);
    context.allow(ruling_nodes);
    const std::optional<bool> reaches = reader->reaches(after, before.turn(), goal->fate);
    const std::optional<Fate> fate = reaches == false ? reader->fate(after) : std::nullopt;
    context.allow(showing_nodes);
    if (reaches == true)
        return PuzzleRuling{
            PuzzleVerdict::solves,
            move_names(reader->continuation(after, goal->fate, static_cast<int>(move.moves_left) - 1),
                       before.size())};
    if (!reaches)
        return PuzzleRuling{PuzzleVerdict::second_best,
                            {},
                            {.reason = msg("That move is too hard to read out. There is a clearer one.")}};
    if (fate == Fate::seki && goal->fate == Fate::alive)
        return PuzzleRuling{PuzzleVerdict::second_best,
                            {},
                            {.reason = msg("That lives, but only in seki. There is a way to two eyes.")}};
    if (!fate) return PuzzleRuling{.explanation = {.reason = msg("That falls short of the goal.")}};

    PuzzleRuling ruling{.explanation = {.reason = outcome_sentence(*goal, *fate)}};
    Explanation& why = ruling.explanation;
    why.refutation = move_names(reader->winning_line(after, *fate, refuting_answers), before.size());
    if (!why.refutation.empty())
        why.reason = msg("{0} answers at {1}. {2}", side_name(color_of(after.turn())), why.refutation.front(),
                         why.reason);
    return ruling;
}

// A file's problem gets a goal only if it is about life and death. Which stones are worth capturing, and how,
// is the author's to say.
Puzzle pose_problem(const Game& start, const std::vector<std::string>& solution,
                    const std::stop_token& stop) {
    const Board& board = board_of(start);
    search::Limiter limiter({.nodes = ruling_nodes}, stop, {}, 1);
    ProofContext context(limiter);
    if (!solution.empty()) {
        const auto first = read_move(solution.front(), board.size());
        const auto goal = first ? find_goal(board, *first, context) : std::nullopt;
        return {.goal = goal && goal->kind != Goal::Kind::capture ? goal_text(*goal, board.size()) : ""};
    }
    const auto solved = solve_problem(board, {.time_in_nodes = true}, stop);
    if (!solved || !solved->goal) return {};
    const Goal& goal = *solved->goal;
    std::vector<Vertex> line = reader_for(goal, board, context)
                                   ->continuation(after_move(board, solved->move), goal.fate, posed_answers);
    line.insert(line.begin(), solved->move);
    return {.solution = move_names(line, board.size()), .goal = goal_text(goal, board.size())};
}

}  // namespace

const PuzzleRules& puzzle_rules() {
    static const PuzzleRules rules{.rows = search::unpacked_once<go_puzzles>,
                                   .credit = msg("From the games of Andries Brouwer's collection at CWI, and "
                                                 "from the Gokyo Shumyo and the Xuanxuan Qijing."),
                                   .themes = {{"capture", msg("motif|Capture")},
                                              {"kill", msg("theme|Killing")},
                                              {"live", msg("theme|Living")},
                                              {"tesuji", msg("theme|Tesuji")},
                                              {"ladder", msg("motif|Ladder")},
                                              {"net", msg("theme|Net")},
                                              {"snapback", msg("theme|Snapback")},
                                              {"throw-in", msg("theme|Throw-in")},
                                              {"placement", msg("theme|Placement")},
                                              {"ko", msg("theme|Ko")},
                                              {"seki", msg("theme|Seki")},
                                              {"classical", msg("theme|Classical problems")}},
                                   .task = puzzle_task,
                                   .rule = rule_on_move,
                                   .pose = pose_problem,
                                   .files_mark_solutions = true,
                                   .group_status = group_status};
    return rules;
}

}  // namespace qiguan::go
