// The search tree: a fixed pool of nodes that threads share without locks, independent of the leaf evaluator.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>

#include "games/go/rules/vertex.h"
#include "search/fixed_list.h"

namespace qiguan::go {

// A relaxed atomic without read-modify-write. Losing an occasional update costs the search less than a lock
// would.
template <class Number>
class Shared {
public:
    Shared(Number number = {}) : number_(number) {}
    Shared(const Shared& other) : number_(Number(other)) {}
    Shared& operator=(const Shared& other) {
        number_.store(other, std::memory_order_relaxed);
        return *this;
    }
    operator Number() const { return number_.load(std::memory_order_relaxed); }

private:
    std::atomic<Number> number_;
};

// A leaf's evaluation, for one side.
struct Evaluation {
    // The utility that the search maximises, from 0 to 1: mostly the win rate, and a little the score.
    float value = 0.5F;
    float win_rate = 0.5F;  // the chance to win
    float lead = 0;         // in points

    Evaluation reversed() const { return {1 - value, 1 - win_rate, -lead}; }
};

// What is known of a move before any search.
struct Prior {
    Vertex move;
    std::uint16_t weight;  // the virtual playouts behind `value`; 0 for a policy
    float value;           // a win rate, or a policy probability
};

using Priors = search::FixedList<Prior, most_points + 1>;

// The averages are for the side that played the move.
struct Node {
    Prior prior{};
    Shared<float> visits;
    Shared<float> value;
    Shared<float> variance;  // of the value
    Shared<float> win_rate;
    Shared<float> lead;
    Shared<float> rave_visits;  // used only with playouts
    Shared<float> rave_value;
    std::atomic<std::uint32_t> first_child{0};
    std::atomic<std::uint16_t> child_count{0};
    std::atomic<std::uint16_t> virtual_loss{0};  // threads searching below this node, each counted as a loss

    Vertex move() const { return prior.move; }
    void record(const Evaluation& evaluation);
};

class Tree {
public:
    // The pool's pages are touched only as it fills. A full tree stops growing but can still be updated.
    Tree(std::size_t capacity, const Priors& root_moves);

    Node& root() { return *nodes_; }
    const Node& root() const { return *nodes_; }
    std::size_t size() const { return std::min(used_.load(), capacity_); }
    std::size_t capacity() const { return capacity_; }
    bool is_full() const { return size() == capacity_; }

    std::span<Node> children(const Node& node) const {
        const std::size_t count = node.child_count.load(std::memory_order_acquire);
        return {nodes_.get() + (count > 0 ? node.first_child.load(std::memory_order_relaxed) : 0), count};
    }
    // Null if there is none.
    Node* child(const Node& node, Vertex move) const;

    // True for the one thread that may go on to expand the node, and only while there is room.
    bool claim(Node& node);
    void expand(Node& node, const Priors& priors);

    // Copies the subtree at `old_root`, as much as fits half of the pool, preferring the most visited nodes.
    // No search may be running.
    void inherit(const Tree& old, const Node& old_root);

private:
    // Reserves `count` unconstructed nodes and returns the first, or null if the pool is full.
    Node* allocate(std::size_t count);
    void link(Node& parent, const Node* first, std::size_t count);

    std::unique_ptr<Node, decltype(&std::free)> nodes_;
    std::size_t capacity_;
    std::atomic<std::size_t> used_{1};
};

}  // namespace qiguan::go
