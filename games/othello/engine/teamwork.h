// One thread's part in a search by several, by ABDADA. All threads walk the same tree. Each marks the nodes
// that it is in, and defers a move whose node is marked. Whoever finishes a node first posts its score, and
// the others in that node drop their work and take the score.
#pragma once

#include <cstddef>
#include <cstdint>

#include "games/othello/engine/node_counter.h"
#include "games/othello/engine/tables.h"
#include "search/abdada.h"
#include "search/fixed_list.h"

namespace qiguan::othello {

class Teamwork {
public:
    Teamwork(Tables& tables, NodeCounter& counter) : tables_(tables), counter_(counter) {}

    // Names a search of a board. The three numbers are whatever else decides its score.
    static std::uint64_t node_key(const Board& board, int depth, int alpha, int beta) {
        const Board limits{static_cast<Bitboard>(depth), static_cast<Bitboard>(alpha * (1 << 16) + beta)};
        return board.key() ^ limits.key();
    }

    bool is_shared() const { return tables_.shared; }
    bool is_busy(std::uint64_t node) const { return search::MoveClaim(tables_.claims, node).busy(); }

    // Like NodeCounter's, and also true while this thread is leaving a node that another has finished.
    bool must_stop() {
        if (!path_.empty() && ++calls_ % calls_per_look == 0 && !counter_.stopped()) look_for_finished_node();
        return counter_.must_stop();
    }

    // The node's score, from `search()` or from another thread.
    template <class Search>
    int visit(std::uint64_t node, const Search& search) {
        search::MoveClaim claim(tables_.claims, node);
        if (claim.is_settled()) return claim.bound();
        if (path_.full()) return search();
        claim.take();
        path_.push_back(node);
        const int score = search();
        path_.pop_back();
        if (counter_.is_interrupted() && finished_level_ == path_.size()) {
            counter_.set_interrupted(false);
            return finished_score_;
        }
        claim.release(counter_.stopped() ? search::MoveClaim::no_bound : score);
        return score;
    }

    // Tries the moves of `list` until one cuts off. Those that `defers` go last, by when they are usually
    // done.
    template <class List, class Defers, class CutsOff>
    static void try_each(List& list, const Defers& defers, const CutsOff& cuts_off) {
        search::FixedList<decltype(list.next()), square_count> deferred;
        while (const auto move = list.next()) {
            if (defers(*move))
                deferred.push_back(move);
            else if (cuts_off(*move))
                return;
        }
        for (const auto move : deferred)
            if (cuts_off(*move)) return;
    }

private:
    static constexpr unsigned calls_per_look = 8;

    void look_for_finished_node() {
        for (std::size_t level = 0; level < path_.size(); ++level) {
            const search::MoveClaim claim(tables_.claims, path_[level]);
            if (!claim.is_settled()) continue;
            finished_level_ = level;
            finished_score_ = claim.bound();
            return counter_.set_interrupted(true);
        }
    }

    Tables& tables_;
    NodeCounter& counter_;
    search::FixedList<std::uint64_t, 2 * square_count> path_;  // the marked nodes that this thread is in
    std::size_t finished_level_ = 0;
    int finished_score_ = 0;
    unsigned calls_ = 0;
};

}  // namespace qiguan::othello
