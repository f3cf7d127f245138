// What one thread's search is in either engine: the ranking of the first moves, the lines that follow
// them, and the rules that end a game. An engine adds how it searches and judges the positions below.
#pragma once

#include <optional>
#include <vector>

#include "games/xiangqi/engine/abdada.h"
#include "games/xiangqi/rules/history.h"
#include "search/fixed_list.h"
#include "search/limiter.h"

namespace qiguan::xiangqi {

class Search {
public:
    Search(const History& history, search::Limiter& limiter);
    virtual ~Search() = default;

    void join(Team* team) { team_ = team; }
    // Comes first. Lists the moves by how the board looks after each, without a thought for the reply.
    void glance();
    // Searches every move to a depth, so that the first `lines` have true scores, best first, and so has
    // `also`. If the budget runs out it returns false, and keeps what it can of the unfinished work.
    bool deepen(int depth, std::size_t lines, Move also);

    const std::vector<RootMove>& root_moves() const { return root_moves_; }
    std::uint64_t nodes() const { return nodes_; }

protected:
    static constexpr int whole_window = 2 * unreachable_score;

    // An engine's class is final, so its own calls to these are direct.
    virtual void play(Move move) = 0;
    virtual void undo() = 0;
    virtual int judge() = 0;
    virtual int search(int depth, int ply, int alpha, int beta) = 0;
    // How far a score is expected to move, and by how many plies a late move's first trial is cut.
    virtual int window(int /*depth*/) const { return whole_window; }
    virtual int root_reduction(Move /*move*/, int /*depth*/, int /*tried*/) const { return 0; }

    std::optional<int> score_by_rule(int ply);
    // False once the budget is spent. The first iteration always ends, so that every answer has seen the
    // replies.
    bool count_node() {
        if (limiter_.spent(++nodes_) && root_depth_ > 1) stopped_ = true;
        if (team_ != nullptr && team_->has_finished(root_depth_)) stopped_ = true;
        return !stopped_;
    }
    void extend_line(int ply, Move move);

    Team* team_ = nullptr;  // if it shares its work with other threads
    Position position_;
    std::vector<Step> steps_;
    std::array<search::FixedList<Move, deepest_ply>, deepest_ply + 1> lines_;  // by ply, last move first
    int root_depth_ = 0;
    std::uint64_t rulings_ = 0;  // how many scores have depended on the way to a position
    bool stopped_ = false;

private:
    void rank_from(std::size_t first, int depth);
    int rank_within(std::size_t first, int depth, int alpha, int beta);
    int try_root_move(RootMove& root, int tried, int depth, int alpha, int beta);
    int search_root_move(RootMove& root, int depth, int alpha, int beta);
    void keep_line(RootMove& root, int score) const;

    search::Limiter& limiter_;
    std::vector<RootMove> root_moves_;
    std::uint64_t nodes_ = 0;
};

}  // namespace qiguan::xiangqi
