// Depth-first proof-number search (df-pn; Nagai, 2002) of a fight that an attacker or a defender wins.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/random.h"
#include "search/fixed_list.h"
#include "search/limiter.h"
#include "search/prefetch.h"
#include "search/zeroed_array.h"

namespace qiguan::go {

enum class Role : std::uint8_t { attacker, defender };

// For the side to move: estimates of the work that it takes to prove a win, and a loss.
struct ProofNumbers {
    static constexpr std::uint32_t infinite = 1 << 30;

    std::uint32_t win = 1;
    std::uint32_t loss = 1;

    bool is_proven() const { return win == 0 || loss == 0; }
};

struct Proof {
    std::optional<Role> winner;  // nothing if the search ran out of nodes or time
    std::uint32_t work = 0;      // the nodes that it took, in this search and earlier ones
};

// What the searches of one thread share: a transposition table, and their limits.
class ProofContext {
public:
    struct Entry {
        std::uint64_t key;
        ProofNumbers numbers;
        std::uint32_t work;
        std::uint16_t fight;
        std::uint16_t move;  // the winning one
    };

    explicit ProofContext(search::Limiter& limiter) : limiter_(limiter) {}

    // Each fight has keys of its own in the table.
    std::uint64_t new_fight() { return ++fights_; }
    // Until the next call, the searches may visit this many nodes between them.
    void allow(std::uint64_t nodes) { last_node_ = nodes_ + nodes; }
    std::uint64_t nodes() const { return nodes_; }
    void count_node() { ++nodes_; }
    bool is_spent() { return nodes_ >= last_node_ || limiter_.spent(nodes_); }
    // Whether more nodes would not help.
    bool is_out_of_time() { return limiter_.spent(nodes_, 1); }

    void prefetch(std::uint64_t key) const { search::prefetch(&table_[key & bucket_mask]); }
    const Entry* find(std::uint64_t key) const {
        const Entry* bucket = &table_[key & bucket_mask];
        return bucket[0].key == key ? &bucket[0] : bucket[1].key == key ? &bucket[1] : nullptr;
    }
    // It replaces the cheaper of two entries. Those of other fights count for nothing.
    void store(const Entry& entry) {
        Entry* bucket = &table_[entry.key & bucket_mask];
        const auto worth = [&](const Entry& old) {
            return old.key == entry.key ? -1 : old.fight == entry.fight ? std::int64_t{old.work} : 0;
        };
        bucket[worth(bucket[1]) < worth(bucket[0]) ? 1 : 0] = entry;
    }

private:
    static constexpr std::size_t entries = std::size_t{1} << 20;
    static constexpr std::size_t bucket_mask = entries - 2;

    search::Limiter& limiter_;
    search::ZeroedArray<Entry> table_{entries};
    std::uint64_t fights_ = 0;
    std::uint64_t nodes_ = 0;
    std::uint64_t last_node_ = UINT64_MAX;
};

// A move's cost is a guess at the work of proving that it wins, so the likeliest is the cheapest.
struct CostedMove {
    std::uint16_t move;
    std::uint16_t cost;
};
using CostedMoves = search::FixedList<CostedMove, 128>;

// A Fight has a State, and these:
//
//   Role mover(state)
//   uint64_t hash(state)                  equal for a repeated position
//   int captures(state)                   it grows around every cycle, so keys that hold it form no cycles
//   optional<Role> examine(state, moves)  the winner if it is plain, and otherwise the moves
//   bool play(state, move)                false if the move is illegal
//
// A repetition is the defender's win, since nothing has been captured for good.
template <class Fight>
class ProofSearch {
public:
    using State = typename Fight::State;

    ProofSearch(const Fight& fight, ProofContext& context)
        : fight_(fight), context_(context), id_(context.new_fight()) {}

    Proof prove(const State& state) {
        const std::uint64_t key = key_of(state);
        const Entry* known = context_.find(key);
        const Entry entry =
            known && known->numbers.is_proven()
                ? *known
                : search(state, key, {ProofNumbers::infinite, ProofNumbers::infinite}, no_killer);
        if (!entry.numbers.is_proven()) return {std::nullopt, entry.work};
        const bool attacker_wins = (entry.numbers.win == 0) == (fight_.mover(state) == Role::attacker);
        return {attacker_wins ? Role::attacker : Role::defender, entry.work};
    }

private:
    using Entry = ProofContext::Entry;

    struct Child {
        std::uint64_t key;
        ProofNumbers numbers;
        std::uint16_t move;
    };
    using Children = search::FixedList<Child, 128>;

    static constexpr std::size_t deepest = 120;
    static constexpr std::uint16_t no_killer = UINT16_MAX;
    static constexpr std::uint32_t first_win_number = 2;
    static constexpr std::uint32_t cost_beside_killer = 12;

    std::uint64_t key_of(const State& state) const {
        return Random(fight_.hash(state) + (id_ << 16) + static_cast<std::uint64_t>(fight_.captures(state)))
            .next();
    }

    // `killer` is the move that refuted a sibling of this position.
    Entry search(const State& state, std::uint64_t key, ProofNumbers limits, std::uint16_t killer) {
        const std::uint64_t first_node = context_.nodes();
        context_.count_node();
        const Entry* known = context_.find(key);
        Entry entry{key, {}, known ? known->work : 0, static_cast<std::uint16_t>(id_), no_killer};
        const std::uint64_t hash = fight_.hash(state);
        CostedMoves moves;
        const std::optional<Role> winner = path_.size() >= deepest || std::ranges::count(path_, hash) > 0
                                               ? Role::defender
                                               : fight_.examine(state, moves);
        if (winner) {
            entry.numbers = *winner == fight_.mover(state) ? ProofNumbers{0, ProofNumbers::infinite}
                                                           : ProofNumbers{ProofNumbers::infinite, 0};
        } else {
            Children children = expand(state, moves, killer);
            path_.push_back(hash);
            search_children(state, children, limits, entry);
            path_.pop_back();
        }
        entry.work += static_cast<std::uint32_t>(context_.nodes() - first_node);
        context_.store(entry);
        return entry;
    }

    Children expand(const State& state, const CostedMoves& moves, std::uint16_t killer) const {
        Children children;
        for (const auto [move, cost] : moves) {
            State next = state;
            if (!fight_.play(next, move)) continue;
            const std::uint32_t loss =
                move == killer ? 1 : cost + (killer == no_killer ? 0 : cost_beside_killer);
            children.push_back({key_of(next), {first_win_number, loss}, move});
            context_.prefetch(children.back().key);
        }
        for (Child& child : children)
            if (const Entry* known = context_.find(child.key)) child.numbers = known->numbers;
        return children;
    }

    void search_children(const State& state, Children& children, ProofNumbers limits, Entry& entry) {
        constexpr std::uint32_t infinite = ProofNumbers::infinite;
        std::uint16_t killer = no_killer;
        while (true) {
            Child* best = nullptr;
            std::uint32_t second = infinite;
            std::uint64_t sum = 0;
            entry.numbers.win = infinite;
            for (Child& child : children) {
                sum += child.numbers.win;
                second = std::min(second, std::max(child.numbers.loss, entry.numbers.win));
                if (child.numbers.loss >= entry.numbers.win) continue;
                entry.numbers.win = child.numbers.loss;
                best = &child;
            }
            entry.numbers.loss = entry.numbers.win == 0
                                     ? infinite
                                     : static_cast<std::uint32_t>(std::min<std::uint64_t>(sum, infinite - 1));
            if (best == nullptr) return;
            if (entry.numbers.win == 0) entry.move = best->move;
            if (entry.numbers.win >= limits.win || entry.numbers.loss >= limits.loss || context_.is_spent())
                return;

            // The child may pass the second best by half, so that the search does not keep changing its mind.
            State next = state;
            fight_.play(next, best->move);
            const Entry found = search(next, best->key,
                                       {limits.loss - entry.numbers.loss + best->numbers.win,
                                        std::min(limits.win, second + second / 2 + 1)},
                                       killer);
            best->numbers = found.numbers;
            if (found.move != no_killer) killer = found.move;
        }
    }

    const Fight& fight_;
    ProofContext& context_;
    std::uint64_t id_;
    std::vector<std::uint64_t> path_;
};

}  // namespace qiguan::go
