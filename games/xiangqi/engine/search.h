// The base of one thread's search in both engines: the root moves, aspiration windows, principal variations
// and the rules that end a game. Each engine supplies the search below the root and the evaluation.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "games/xiangqi/engine/score.h"
#include "games/xiangqi/engine/thread_group.h"
#include "games/xiangqi/rules/history.h"
#include "search/abdada.h"
#include "search/limiter.h"

namespace qiguan::xiangqi {

class Search {
public:
    Search(const History& history, search::Limiter& limiter);
    virtual ~Search() = default;

    // Shares the work with the other searches of `group`, unless that is null.
    void join_group(ThreadGroup* group);
    // Call this first. It lists the root moves, sorted by the static evaluation after each.
    void list_root_moves();
    // One iteration. The first `lines` moves get exact scores, best first, and so does `also`. At a limit it
    // returns false, and keeps what is usable of the unfinished iteration.
    bool deepen(int depth, std::size_t lines, Move also);

    const std::vector<RootMove>& root_moves() const { return root_moves_; }
    std::uint64_t nodes() const { return nodes_; }

protected:
    static constexpr int full_window = 2 * infinite_score;

    // An engine's class is final, so its own calls to these are direct.
    virtual void play(Move move) = 0;
    virtual void undo() = 0;
    virtual int evaluate() = 0;
    virtual int search(int depth, int ply, int alpha, int beta) = 0;
    // The half-width of the first aspiration window, and the late move reduction at the root.
    virtual int aspiration_width(int /*depth*/) const { return full_window; }
    virtual int root_reduction(Move /*move*/, int /*depth*/, int /*tried*/) const { return 0; }

    std::optional<int> score_by_rule(int ply);
    // Returns false once the search must stop. The first iteration always finishes, so that every answer has
    // considered the replies.
    bool count_node() {
        if (limiter_.spent(++nodes_) && root_depth_ > 1) stopped_ = true;
        if (tasks_ && (tasks_->check_overtaken() || group_->has_finished(root_depth_))) stopped_ = true;
        return !stopped_;
    }
    void update_pv(int ply, Move move);

    // The search of one move from the present position, which threads need do only once between them.
    struct Task {
        Move move;
        int depth;
        int ply;
        int alpha;
        int beta;
    };
    bool has_helpers() const { return tasks_.has_value(); }
    // Whether another thread is working on it.
    bool is_taken(const Task& task) const { return tasks_ && group_->claims().is_busy(key_of(task)); }
    // Returns the score from `search_move()`, or from another thread that finishes first.
    template <class SearchMove>
    int share(const Task& task, const SearchMove& search_move);
    // Asks the threads that have deferred the present task to join in.
    void call_for_help() {
        if (tasks_) group_->claims().release(tasks_->innermost());
    }

    Position position_;
    std::vector<PlayedMove> played_moves_;
    std::array<ReversedLine, deepest_ply + 1> pv_;  // principal variations by ply
    int root_depth_ = 0;
    std::uint64_t path_dependent_scores_ = 0;  // how many scores have depended on the path to a position
    bool stopped_ = false;

private:
    std::uint64_t key_of(const Task& task) const;
    void rank_by_nodes(std::size_t first);
    void aspiration_search(std::size_t first, int depth);
    int search_root(std::size_t first, int depth, int alpha, int beta);
    int try_root_move(RootMove& root, int tried, int depth, int alpha, int beta);
    int search_root_move(RootMove& root, int depth, int alpha, int beta);
    int after_repeating_replies(int score);
    void set_root_result(RootMove& root, int score) const;

    search::Limiter& limiter_;
    ThreadGroup* group_ = nullptr;
    std::optional<search::TaskStack> tasks_;  // if there is a group
    std::vector<RootMove> root_moves_;
    std::uint64_t nodes_ = 0;
};

template <class SearchMove>
int Search::share(const Task& task, const SearchMove& search_move) {
    if (!tasks_ || stopped_) return search_move();
    const std::uint64_t key = key_of(task);
    const auto has_line = [&](int score) { return task.beta - task.alpha > 1 && score > task.alpha; };
    bool found_here = false;
    const std::optional<int> score = tasks_->run(key, [&]() -> std::optional<int> {
        const int found = search_move();
        if (stopped_) return std::nullopt;
        found_here = true;
        if (has_line(found)) group_->post_line(key, pv_[task.ply + 1]);
        return found;
    });
    stopped_ = !score;  // if a limit has been reached as well, the next node finds that again
    if (!score) return 0;
    if (found_here) return *score;
    if (has_line(*score)) pv_[task.ply + 1] = group_->line_of(key);
    if (decided_by_repetition(*score)) ++path_dependent_scores_;
    return *score;
}

}  // namespace qiguan::xiangqi
