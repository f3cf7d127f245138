// What threads share when they split one tree by ABDADA.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "games/xiangqi/engine/score.h"
#include "search/abdada.h"
#include "search/fixed_list.h"

namespace qiguan::xiangqi {

struct RootMove {
    std::vector<Move> line;  // starts with the move itself
    int score = 0;
    std::uint64_t nodes = 0;  // spent on it in all iterations, by all threads
};

// A principal variation, in reverse order.
using ReversedLine = search::FixedList<Move, deepest_ply>;

class ThreadGroup {
public:
    search::AbdadaTable& claims() { return claims_; }

    // The first thread to finish an iteration finishes it for all. The others get its root moves.
    void finish(int iteration, std::vector<RootMove>& root_moves) {
        const std::lock_guard lock(mutex_);
        if (has_finished(iteration)) {
            root_moves = root_moves_;
            return;
        }
        root_moves_ = root_moves;
        lines_.clear();
        depth_ = iteration;
    }
    bool has_finished(int iteration) const { return depth_.load(std::memory_order_relaxed) >= iteration; }

    // The nodes that all threads have spent on a root move.
    std::atomic<std::uint64_t>& nodes_of(Move move) { return root_nodes_[move.from][move.to]; }

    // A claim has room only for a score, so the line that follows a new best move is passed on here.
    void post_line(std::uint64_t task, const ReversedLine& line) {
        const std::lock_guard lock(mutex_);
        lines_[task] = line;
    }
    ReversedLine line_of(std::uint64_t task) {
        const std::lock_guard lock(mutex_);
        return lines_[task];
    }

private:
    alignas(64) std::atomic<int> depth_ = 0;  // read at every node, so kept apart from what is written often
    search::AbdadaTable claims_;
    std::array<std::array<std::atomic<std::uint64_t>, square_count>, square_count> root_nodes_{};
    std::mutex mutex_;
    std::vector<RootMove> root_moves_;
    std::unordered_map<std::uint64_t, ReversedLine> lines_;
};

}  // namespace qiguan::xiangqi
