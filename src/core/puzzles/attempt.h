// One problem on its board: tells right moves from wrong ones, defends, and plays out refutations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/match/game_log.h"
#include "core/puzzles/problem.h"

namespace qiguan {

class Attempt {
public:
    enum class Stage : std::uint8_t { solving, refuted, solved, shown };

    // A search, which may run on any thread and outlive the attempt.
    template <class Answer>
    using Job = std::function<Answer(const std::stop_token&)>;

    static Result<Attempt> begin(const GameKind& kind, Problem problem);

    const Problem& problem() const { return problem_; }
    const Game& start() const { return *start_; }
    const GameLog& log() const { return log_; }
    const Game& game() const { return log_.game(); }
    Seat solver() const { return start_->status().turn; }
    // What it will be once the queued moves are played.
    Stage stage() const { return stage_; }
    // The file's node for the last right move.
    const MoveTree::Node& node() const { return problem_.tree[node_]; }
    // From the solver's present turn.
    std::vector<std::string> solution() const { return problem_.solution_from(node_); }

    // A file may give a position alone. Then a search must find the solution first.
    bool lacks_solution() const { return problem_.right_child(MoveTree::root) == MoveTree::none; }
    Job<Puzzle> posing() const;
    void take_solution(const Puzzle& posed);

    // These take a legal move of the solver's, while nothing is queued. If the problem's own lines give no
    // ruling, a search does.
    std::optional<PuzzleRuling> look_up(const std::string& action) const;
    Job<Result<PuzzleRuling>> ruling(const std::string& action) const;
    // Plays the move, unless it is second best, and queues the defence or the refutation.
    void take(const std::string& action, const PuzzleRuling& ruling);

    // The caller sets the pace at which the queued moves appear.
    bool has_queued_move() const { return !queue_.empty(); }
    void play_queued_move();

    // Takes back a wrong move and its refutation.
    void retry();
    // Queues the rest of the solution.
    void give_up();

private:
    Attempt(const GameKind& kind, Problem problem, std::shared_ptr<const Game> start);

    MoveTree::Id child_for(const std::string& action) const;
    bool play(const std::string& action);

    const GameKind* kind_;
    Problem problem_;
    std::shared_ptr<const Game> start_;
    GameLog log_;
    MoveTree::Id node_ = MoveTree::root;
    Stage stage_ = Stage::solving;
    std::deque<std::string> queue_;
    std::size_t right_plies_ = 0;  // those of the log that lead to `node_`
    std::size_t moves_made_ = 0;
};

}  // namespace qiguan
