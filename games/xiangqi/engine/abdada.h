// How threads search one tree together. A thread puts off a move that another has taken until it has done
// the rest, and skips one that another has refuted. Whoever finishes a depth finishes it for all.
#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "core/base/random.h"
#include "games/xiangqi/engine/score.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

struct RootMove {
    std::vector<Move> line;  // starts with the move itself
    int score = 0;
    std::uint64_t nodes = 0;
};

class Team {
public:
    bool has_finished(int depth) const { return depth_.load(std::memory_order_relaxed) >= depth; }

    // Offers a thread's ranking if it is the first at that depth, and otherwise replaces it with the team's.
    void agree(int depth, std::vector<RootMove>& ranking) {
        const std::lock_guard lock(mutex_);
        if (has_finished(depth)) {
            ranking = ranking_;
        } else {
            ranking_ = ranking;
            depth_ = depth;
        }
    }

private:
    friend class Claim;

    std::mutex mutex_;
    std::vector<RootMove> ranking_;
    std::atomic<int> depth_ = 0;
    alignas(64) std::array<std::atomic<std::uint64_t>, 1 << 14> claims_{};  // a clash only repeats work
};

// One move of one position at one depth. Without a team it is always free.
class Claim {
public:
    Claim(Team* team, const Position& position, Move move, int depth) {
        if (team == nullptr) return;
        const std::uint64_t hash =
            derive_seed(position.key(), (depth * square_count + move.from) * square_count + move.to);
        slot_ = &team->claims_[hash % team->claims_.size()];
        name_ = hash >> score_bits << score_bits;
        const std::uint64_t entry = slot_->load(std::memory_order_relaxed);
        if ((entry ^ name_) >> score_bits == 0) ceiling_ = static_cast<std::int16_t>(entry);
    }

    bool taken() const { return ceiling_ == in_hand; }
    // The move is known to score no more than this.
    int ceiling() const { return ceiling_; }

    void take() { mark(in_hand); }
    void release(int ceiling) { mark(ceiling); }

private:
    static constexpr int score_bits = 16;
    static constexpr int in_hand = unreachable_score + 1;

    void mark(int score) {
        if (slot_ != nullptr)
            slot_->store(name_ | static_cast<std::uint16_t>(score), std::memory_order_relaxed);
    }

    std::atomic<std::uint64_t>* slot_ = nullptr;
    std::uint64_t name_ = 0;
    int ceiling_ = unreachable_score;
};

}  // namespace qiguan::xiangqi
