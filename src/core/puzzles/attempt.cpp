#include "core/puzzles/attempt.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/puzzles/engine_ruling.h"

namespace qiguan {
namespace {

using PuzzleVerdict = PuzzleRuling::Verdict;

constexpr std::size_t longest_refutation = 9;

// For a problem without a goal. The coach's measure decides, and the player's old mistake always fails.
Result<PuzzleRuling> rule_by_grade(const GameKind& kind, const PuzzleMove& move, Problem::Source source,
                                   const std::string& mistake, const std::stop_token& stop) {
    const bool is_file = source == Problem::Source::file;
    // An engine judges the whole board, and would sooner play elsewhere than in a problem's corner.
    if (is_file && kind.puzzles->files_mark_solutions)
        return PuzzleRuling{
            .explanation = {.reason = msg("The file does not have this move among its solutions.")}};
    auto ruling = rule_by_engine(kind, move, stop, [&](const Judgement& judgement) {
        if (judgement.grade() != Grade::sound || (move.action == mistake && !judgement.is_best()))
            return PuzzleVerdict::fails;
        return is_file ? PuzzleVerdict::second_best : PuzzleVerdict::solves;
    });
    if (ruling && ruling->verdict == PuzzleVerdict::second_best)
        ruling->explanation.reason =
            msg("The computer finds no fault with it, but the file's solution goes another way.");
    return ruling;
}

}  // namespace

Attempt::Attempt(const GameKind& kind, Problem problem, std::shared_ptr<const Game> start)
    : kind_(&kind), problem_(std::move(problem)), start_(std::move(start)), log_(start_->clone()) {}

Result<Attempt> Attempt::begin(const GameKind& kind, Problem problem) {
    auto start = new_game(kind, problem.puzzle.setup);
    if (!start) return start.failure();
    return Attempt(kind, std::move(problem), *std::move(start));
}

Attempt::Job<Puzzle> Attempt::posing() const {
    return [kind = kind_, start = start_](const std::stop_token& stop) {
        return kind->puzzles->pose(*start, {}, stop);
    };
}

void Attempt::take_solution(const Puzzle& posed) {
    problem_.puzzle.goal = posed.goal;
    problem_.puzzle.solution = posed.solution;
    problem_.add_solution(MoveTree::root, *start_, posed.solution);
}

// A right one, if the move is there twice.
MoveTree::Id Attempt::child_for(const std::string& action) const {
    MoveTree::Id found = MoveTree::none;
    for (const MoveTree::Id child : problem_.tree.children(node_))
        if (problem_.tree[child].action == action && problem_.tree[child].seat == solver() &&
            (found == MoveTree::none || problem_.standings[found] != Problem::Standing::right))
            found = child;
    return found;
}

std::optional<PuzzleRuling> Attempt::look_up(const std::string& action) const {
    const MoveTree::Id child = child_for(action);
    if (child == MoveTree::none || problem_.standings[child] == Problem::Standing::unknown)
        return std::nullopt;
    if (problem_.standings[child] == Problem::Standing::right) return PuzzleRuling{PuzzleVerdict::solves};
    PuzzleRuling ruling{.explanation = {.reason = msg("The file gives this as a wrong line.")}};
    for (MoveTree::Id id = child; id != MoveTree::none; id = problem_.tree[id].first_child) {
        const MoveTree::Node& step = problem_.tree[id];
        if (id != child) ruling.explanation.refutation.push_back(step.action);
        if (!trim(step.comment).empty())
            ruling.explanation.reason = Message::verbatim(printable(trim(step.comment)));
    }
    return ruling;
}

Attempt::Job<Result<PuzzleRuling>> Attempt::ruling(const std::string& action) const {
    std::size_t moves_left = 0;
    for (MoveTree::Id id = problem_.right_child(node_); id != MoveTree::none; id = problem_.right_child(id))
        moves_left += problem_.tree[id].seat == solver() ? 1 : 0;
    return [kind = kind_, start = start_, view = std::shared_ptr<const Game>(game().clone()),
            puzzle = problem_.puzzle, source = problem_.source, mistake = problem_.mistake,
            moves_made = moves_made_, moves_left, action](const std::stop_token& stop) {
        const std::string goal = source == Problem::Source::file && puzzle.goal.empty()
                                     ? kind->puzzles->pose(*start, puzzle.solution, stop).goal
                                     : puzzle.goal;
        const PuzzleMove move{*start, goal, *view, action, moves_made, moves_left};
        return goal.empty() ? rule_by_grade(*kind, move, source, mistake, stop)
                            : kind->puzzles->rule(move, stop);
    };
}

void Attempt::take(const std::string& action, const PuzzleRuling& ruling) {
    if (ruling.verdict == PuzzleVerdict::second_best) return;
    right_plies_ = log_.plies().size();
    if (ruling.verdict == PuzzleVerdict::fails) {
        const std::vector<std::string>& line = ruling.explanation.refutation;
        queue_.assign(line.begin(),
                      line.begin() + static_cast<std::ptrdiff_t>(std::min(line.size(), longest_refutation)));
        stage_ = Stage::refuted;
        play(action);
        return;
    }
    if (const MoveTree::Id child = child_for(action);
        child == MoveTree::none || problem_.standings[child] != Problem::Standing::right) {
        std::vector<std::string> line{action};
        line.insert(line.end(), ruling.rest.begin(), ruling.rest.end());
        problem_.add_solution(node_, game(), line);
    }
    const MoveTree::Id played = child_for(action);
    if (played == MoveTree::none || !play(action)) return;
    node_ = played;
    ++moves_made_;
    MoveTree::Id next = problem_.right_child(node_);
    for (; next != MoveTree::none && problem_.tree[next].seat != solver();
         next = problem_.right_child(node_)) {
        node_ = next;
        queue_.push_back(problem_.tree[next].action);
    }
    if (next == MoveTree::none) stage_ = Stage::solved;
}

bool Attempt::play(const std::string& action) {
    const Status status = game().status();
    return status.phase == Phase::play && game().parse(status.turn, action) &&
           log_.append({.seat = status.turn, .action = action, .event = action});
}

// A file's line may break off into something that is no move here, such as added stones. It ends there.
void Attempt::play_queued_move() {
    const bool is_played = play(queue_.front());
    queue_.pop_front();
    if (!is_played) queue_.clear();
    if (stage_ == Stage::solving && queue_.empty() &&
        (!is_played || game().status().phase != Phase::play || !game().parse(solver(), solution().front())))
        stage_ = Stage::solved;
}

void Attempt::retry() {
    if (stage_ != Stage::refuted) return;
    queue_.clear();
    log_.truncate(right_plies_);
    stage_ = Stage::solving;
}

void Attempt::give_up() {
    retry();
    if (stage_ != Stage::solving) return;
    stage_ = Stage::shown;
    for (MoveTree::Id next = problem_.right_child(node_); next != MoveTree::none;
         next = problem_.right_child(node_)) {
        node_ = next;
        queue_.push_back(problem_.tree[next].action);
    }
}

}  // namespace qiguan
