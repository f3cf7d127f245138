// One thread's part in a search by several. Its tasks for ABDADA are nodes: it defers a move whose node
// another thread is in.
#pragma once

#include <cstdint>
#include <optional>

#include "games/othello/engine/node_counter.h"
#include "games/othello/engine/tables.h"
#include "search/abdada.h"
#include "search/fixed_list.h"

namespace qiguan::othello {

class Teamwork {
public:
    Teamwork(Tables& tables, NodeCounter& counter)
        : tables_(tables), counter_(counter), tasks_(tables.claims) {}

    // Names a search of a board. The three numbers are whatever else decides its score.
    static std::uint64_t node_key(const Board& board, int depth, int alpha, int beta) {
        const Board limits{static_cast<Bitboard>(depth), static_cast<Bitboard>(alpha * (1 << 16) + beta)};
        return board.key() ^ limits.key();
    }

    bool is_shared() const { return tables_.shared; }
    bool is_busy(std::uint64_t node) const { return tables_.claims.is_busy(node); }

    // Like NodeCounter's, and also true while this thread is leaving a node that another has finished.
    bool must_stop() {
        if (tasks_.check_overtaken()) counter_.set_interrupted(true);
        return counter_.must_stop();
    }

    // The node's score, from `search()` or from another thread.
    template <class Search>
    int visit(std::uint64_t node, const Search& search) {
        const auto score = tasks_.run(node, [&] {
            const int found = search();
            return counter_.stopped() ? std::nullopt : std::optional(found);
        });
        counter_.set_interrupted(tasks_.is_overtaken());
        return score.value_or(0);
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
    Tables& tables_;
    NodeCounter& counter_;
    search::TaskStack tasks_;
};

}  // namespace qiguan::othello
