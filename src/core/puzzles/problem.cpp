#include "core/puzzles/problem.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <set>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "core/formats/annotations.h"
#include "core/storage/player_database.h"
#include "core/study/progress.h"

namespace qiguan {
namespace {

using Standing = Problem::Standing;

bool holds_any(std::string_view text, std::string_view words) {
    return std::ranges::any_of(split(words, ','),
                               [&](std::string_view word) { return text.find(word) != text.npos; });
}

// "Also correct." is such a sentence. "The correct move is A" and "This is not correct" are not.
bool calls_it_right(std::string_view sentence) {
    const std::string lower = to_lower(trim(sentence));
    return !holds_any(lower,
                      "incorrect,not ,n't , move is,不,非,正解是,正解为,正解為,正解在,正确的,正確的") &&
           std::ranges::any_of(
               split("correct,also correct,正解,正确,正確,정답,정해", ','),
               [&](std::string_view word) { return lower.starts_with(word) || lower.ends_with(word); });
}

// What a node's comment, name or annotation says of the line. "RIGHT" is goproblems.com's mark.
Standing marked_standing(const MoveTree::Node& node, Seat solver) {
    const Property* name = find_property(node.properties, "N");
    std::u32string letters =
        to_code_points(fold_width(node.comment + "." + (name ? name->values.front() : "")));
    std::ranges::replace_if(
        letters,
        [](char32_t letter) {
            return std::u32string_view(U"!,:;()\n。").find(letter) != std::u32string_view::npos;
        },
        U'.');
    const std::string text = to_utf8(letters);
    const std::string_view glyph = node.seat == solver ? glyph_of(node.properties) : "";
    if (holds_any(text, "RIGHT") || std::ranges::any_of(split(text, '.'), calls_it_right) || glyph == "!" ||
        glyph == "!!")
        return Standing::right;
    const bool is_wrong = holds_any(to_lower(text), "wrong,incorrect,failure,失败,失敗,错误,不正解,실패") ||
                          find_property(node.properties, "WV");
    return is_wrong || glyph == "?" || glyph == "??" ? Standing::wrong : Standing::unknown;
}

// The first moves that are not marked wrong, from a node to the end.
void take_main_line(Problem& problem, const std::vector<Standing>& marks, MoveTree::Id node) {
    while (node != MoveTree::none) {
        problem.standings[node] = Standing::right;
        node = problem.tree[node].first_child;
        while (node != MoveTree::none && marks[node] == Standing::wrong)
            node = problem.tree[node].next_sibling;
    }
}

// In a file that marks any line right, the lines without a mark are wrong. A parent's id is less than its
// children's.
void settle_standings(Problem& problem, Seat solver, bool reads_marks) {
    const MoveTree& tree = problem.tree;
    const auto size = static_cast<MoveTree::Id>(tree.size());
    std::vector<Standing> marks(size, Standing::unknown);
    for (MoveTree::Id node = 1; reads_marks && node < size; ++node)
        marks[node] = marked_standing(tree[node], solver);
    const bool marks_right = std::ranges::count(marks, Standing::right) > 0;
    problem.standings.assign(size, marks_right ? Standing::wrong : Standing::unknown);
    for (MoveTree::Id node = size - 1; node > 0; --node) {
        const MoveTree::Id parent = tree[node].parent;
        if (marks[node] == Standing::right || problem.standings[node] == Standing::right) {
            // A mark on the first move stands for its whole line.
            if (parent == MoveTree::root && problem.standings[node] != Standing::right)
                take_main_line(problem, marks, node);
            problem.standings[node] = problem.standings[parent] = Standing::right;
        } else if (marks[node] == Standing::wrong && !marks_right) {
            problem.standings[node] = Standing::wrong;
            if (tree[parent].first_child == tree[parent].last_child && parent != MoveTree::root)
                marks[parent] = Standing::wrong;
        }
    }
    if (!marks_right) take_main_line(problem, marks, MoveTree::root);
}

Options options_in(std::string_view text) {
    Options options;
    for (const std::string_view word : split_words(text))
        if (const std::size_t sign = word.find('='); sign != word.npos)
            options.emplace(word.substr(0, sign), word.substr(sign + 1));
    return options;
}

}  // namespace

void Problem::add_solution(MoveTree::Id node, const Game& game, const std::vector<std::string>& moves) {
    const std::unique_ptr<Game> played = game.clone();
    for (const std::string& move : moves) {
        const Seat seat = played->status().turn;
        const auto added = referee_play(*played, seat, move) ? tree.add(node, seat, move) : Failure{};
        if (!added) return;
        node = *added;
        standings.push_back(Standing::right);
    }
}

MoveTree::Id Problem::right_child(MoveTree::Id node) const {
    node = tree[node].first_child;
    while (node != MoveTree::none && standings[node] != Standing::right) node = tree[node].next_sibling;
    return node;
}

std::vector<std::string> Problem::solution_from(MoveTree::Id node) const {
    std::vector<std::string> moves;
    while ((node = right_child(node)) != MoveTree::none) moves.push_back(tree[node].action);
    return moves;
}

Result<Problem> problem_of(const GameKind& kind, Puzzle puzzle) {
    const auto start = new_game(kind, puzzle.setup);
    if (!start) return start.failure();
    Problem problem{.puzzle = std::move(puzzle)};
    if (problem.puzzle.id.empty()) problem.puzzle.id = "mine-" + puzzle_id(**start);
    problem.add_solution(MoveTree::root, **start, problem.puzzle.solution);
    if (problem.tree.move_count() == 0) return fail("This puzzle's solution cannot be played.");
    return problem;
}

Result<Problem> problem_of(const GameKind& kind, const Record& record) {
    if (record.setup.position.empty()) return fail("This is a game from the usual start, and not a problem.");
    const auto start = new_game(kind, record.setup);
    if (!start) return start.failure();
    const Status status = (*start)->status();
    if (status.phase != Phase::play) return fail("The game is over.");
    // A mark in a node without a move belongs to the move before it.
    Problem problem{.source = Problem::Source::file,
                    .puzzle = {.id = "file-" + puzzle_id(**start), .setup = record.setup},
                    .tree = moves_only(record.tree)};
    settle_standings(problem, status.turn, kind.puzzles->files_mark_solutions);
    const MoveTree::Id first = problem.right_child(MoveTree::root);
    if (first != MoveTree::none && (problem.tree[first].seat != status.turn ||
                                    !(*start)->parse(status.turn, problem.tree[first].action)))
        return fail("The solution does not start with a move by {0}, who is to play.",
                    kind.name_of(status.turn));
    problem.puzzle.solution = problem.solution_from(MoveTree::root);
    return problem;
}

Result<std::vector<Problem>> own_mistakes(const GameKind& kind, const OnDamage& on_damage) {
    std::vector<Problem> problems;
    if (!has_player_database()) return problems;
    std::set<std::string> ids;
    const auto add = [&](const SqlRow& row) {
        const std::string best(split_first_word(row.text(3)).first);
        auto problem =
            problem_of(kind, Puzzle{.setup = {options_in(row.text(0)), row.text(1)}, .solution = {best}});
        if (!problem || !ids.insert(problem->puzzle.id).second) return;
        problem->source = Problem::Source::mistake;
        problem->mistake = row.text(2);
        problems.push_back(*std::move(problem));
    };
    const auto read = with_player_database(
        [&](Database& database) {
            problems.clear();
            ids.clear();
            return database.query(
                "SELECT options, position, played, best_line FROM mistakes WHERE kind = ? ORDER BY id DESC "
                "LIMIT ?",
                {kind.id, recent_mistakes}, add);
        },
        on_damage);
    if (!read) return read.failure();
    return problems;
}

}  // namespace qiguan
