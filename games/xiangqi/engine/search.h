// The base of one thread's search in both engines: the root moves, aspiration windows, principal variations
// and the rules that end a game. Each engine supplies the search below the root and the evaluation.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "core/base/random.h"
#include "core/base/text.h"
#include "games/xiangqi/engine/score.h"
#include "games/xiangqi/rules/history.h"
#include "search/abdada.h"
#include "search/fixed_list.h"
#include "search/limiter.h"

namespace qiguan::xiangqi {

struct RootMove {
    std::vector<Move> line;  // starts with the move itself
    int score = 0;
    std::uint64_t nodes = 0;
};

// What threads share when they split one tree. The first to finish an iteration finishes it for all.
struct ThreadGroup {
    bool has_finished(int iteration) const { return depth.load(std::memory_order_relaxed) >= iteration; }

    std::mutex mutex;
    std::vector<RootMove> root_moves;  // as the last finished iteration left them
    std::atomic<int> depth = 0;
    search::AbdadaTable claims;
};

class Search {
public:
    Search(const History& history, search::Limiter& limiter);
    virtual ~Search() = default;

    void join(ThreadGroup* group) { group_ = group; }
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
        if (group_ != nullptr && group_->has_finished(root_depth_)) stopped_ = true;
        return !stopped_;
    }
    void update_pv(int ply, Move move);
    search::MoveClaim claim_on(Move move, int depth, bool shared) const {
        if (group_ == nullptr || !shared) return {};
        return {group_->claims,
                derive_seed(position_.key(), (depth * square_count + move.from) * square_count + move.to)};
    }

    ThreadGroup* group_ = nullptr;  // null unless threads split the work
    Position position_;
    std::vector<PlayedMove> played_moves_;
    std::array<search::FixedList<Move, deepest_ply>, deepest_ply + 1>
        pv_;  // principal variations by ply, in reverse order
    int root_depth_ = 0;
    std::uint64_t path_dependent_scores_ = 0;  // how many scores have depended on the path to a position
    bool stopped_ = false;

private:
    void aspiration_search(std::size_t first, int depth);
    int search_root(std::size_t first, int depth, int alpha, int beta);
    int try_root_move(RootMove& root, int tried, int depth, int alpha, int beta);
    int search_root_move(RootMove& root, int depth, int alpha, int beta);
    void set_root_result(RootMove& root, int score) const;

    search::Limiter& limiter_;
    std::vector<RootMove> root_moves_;
    std::uint64_t nodes_ = 0;
};

}  // namespace qiguan::xiangqi
