// ABDADA, by which threads search one tree together. A thread claims a task, which is a node or a move, while
// it works on it. The others defer that task until they have done the rest, and then join in. Whoever
// finishes it first posts the score, and the others drop their work and take that.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "search/fixed_list.h"

namespace qiguan::search {

// The claims of all threads, each under a key that names the task and whatever else decides its score. A
// collision or a lost write only repeats work, so there are no locks.
class alignas(64) AbdadaTable {
public:
    bool is_busy(std::uint64_t task) const { return state_of(task) == busy; }
    std::optional<int> score_of(std::uint64_t task) const {
        const int state = state_of(task);
        return state < unclaimed ? std::optional(state) : std::nullopt;
    }

    void claim(std::uint64_t task) { write(task, busy); }
    void release(std::uint64_t task) { write(task, unclaimed); }
    // `score` must fit 16 bits, and leave their two highest values free.
    void post(std::uint64_t task, int score) { write(task, score); }

    void clear() {
        for (auto& slot : slots_) slot.store(0, std::memory_order_relaxed);
    }

private:
    // A slot is a key, with a score or one of these states in its low bits.
    static constexpr int busy = INT16_MAX;
    static constexpr int unclaimed = INT16_MAX - 1;
    static constexpr int state_bits = 16;

    int state_of(std::uint64_t task) const {
        const std::uint64_t slot = slots_[task % slots_.size()].load(std::memory_order_relaxed);
        return (slot ^ task) >> state_bits == 0 ? static_cast<std::int16_t>(slot) : unclaimed;
    }
    void write(std::uint64_t task, int state) {
        slots_[task % slots_.size()].store(
            task >> state_bits << state_bits | static_cast<std::uint16_t>(state), std::memory_order_relaxed);
    }

    std::array<std::atomic<std::uint64_t>, 1 << 14> slots_{};
};

// The tasks that one thread is working on, each within the one before.
class TaskStack {
public:
    explicit TaskStack(AbdadaTable& table) : table_(table) {}

    // 0 if there is none.
    std::uint64_t innermost() const { return tasks_.empty() ? 0 : tasks_[tasks_.size() - 1]; }

    // Call this at every node. It turns true when another thread has finished one of the tasks. The search
    // must then be cut short as far as the `run` of that task, which turns it false again.
    bool check_overtaken() {
        if (!tasks_.empty() && ++checks_ % checks_per_look == 0 && !is_overtaken()) find_finished_task();
        return is_overtaken();
    }
    bool is_overtaken() const { return overtaken_at_ != nowhere; }

    // The task's score, from `search()` or from another thread. Both return nothing if they are cut short.
    template <class Search>
    std::optional<int> run(std::uint64_t task, const Search& search) {
        if (const auto score = table_.score_of(task)) return score;
        if (tasks_.full()) return search();
        table_.claim(task);
        tasks_.push_back(task);
        const std::optional<int> score = search();
        tasks_.pop_back();
        if (overtaken_at_ == tasks_.size()) {
            overtaken_at_ = nowhere;
            return their_score_;
        }
        if (score)
            table_.post(task, *score);
        else
            table_.release(task);
        return score;
    }

private:
    static constexpr unsigned checks_per_look = 8;
    static constexpr std::size_t nowhere = SIZE_MAX;

    void find_finished_task() {
        for (std::size_t level = 0; level < tasks_.size(); ++level)
            if (const auto score = table_.score_of(tasks_[level])) {
                overtaken_at_ = level;
                their_score_ = *score;
                return;
            }
    }

    AbdadaTable& table_;
    FixedList<std::uint64_t, 128> tasks_;
    std::size_t overtaken_at_ = nowhere;
    int their_score_ = 0;
    unsigned checks_ = 0;
};

// The moves of one node that wait while other threads search them. `is_taken(move)` says whether one must,
// and `ends_node(move)` searches it and returns whether the node is finished.
template <class Move>
class DeferredMoves {
public:
    // Searches `move` or defers it, and then searches those that need no longer wait, since one of them may
    // raise alpha. Returns whether the node is finished.
    template <class IsTaken, class EndsNode>
    bool offer(const Move& move, const IsTaken& is_taken, const EndsNode& ends_node) {
        if (!moves_.full() && is_taken(move)) {
            moves_.push_back(move);
            return false;
        }
        if (ends_node(move)) return true;
        std::size_t kept = 0;
        for (const Move& waiting : moves_) {
            if (is_taken(waiting))
                moves_[kept++] = waiting;
            else if (ends_node(waiting))
                return true;
        }
        while (moves_.size() > kept) moves_.pop_back();
        return false;
    }

    // Joins in the search of those that are left.
    template <class EndsNode>
    void finish(const EndsNode& ends_node) const {
        for (const Move& move : moves_)
            if (ends_node(move)) return;
    }

private:
    FixedList<Move, 16> moves_;
};

}  // namespace qiguan::search
