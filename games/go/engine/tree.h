// The search tree: a fixed pool of nodes that threads share without locks. It knows nothing of how a leaf
// is judged.
#pragma once

#include <atomic>
#include <cstdlib>
#include <memory>
#include <span>

#include "games/go/rules/vertex.h"
#include "search/fixed_list.h"

namespace qiguan::go {

// A number that threads update without waiting for one another. An update that is lost now and then costs
// a search less than a lock would.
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

// What a judge makes of a position, for one side.
struct Verdict {
    // What the search strives for, from 0 to 1: mostly to win, and a little to win by more.
    float value = 0.5F;
    float wins = 0.5F;  // the chance to win
    float lead = 0;     // in points

    Verdict reversed() const { return {1 - value, 1 - wins, -lead}; }
};

// What a judge thinks of a move before any search.
struct Prior {
    Vertex move;
    std::uint16_t weight;  // how many visits the opinion is worth, if it is a value
    float value;           // or its share of a policy
};

using Priors = search::FixedList<Prior, most_points + 1>;

// The means are for the side that made the move.
struct Node {
    Prior prior{};
    Shared<float> visits;
    Shared<float> value;
    Shared<float> variance;  // of the value
    Shared<float> wins;
    Shared<float> lead;
    Shared<float> hints;  // evidence from other nodes, for a judge that shares it, and its mean
    Shared<float> hint_value;
    std::atomic<std::uint32_t> first_child{0};
    std::atomic<std::uint16_t> child_count{0};
    std::atomic<std::uint16_t> walkers{0};  // threads below it, which count as losses until they return

    Vertex move() const { return prior.move; }
    void record(const Verdict& verdict);
};

class Tree {
public:
    // Pages of the pool are touched only as it fills. A full tree stops growing, and may go on learning.
    Tree(std::size_t capacity, const Priors& root_moves);

    Node& root() { return *nodes_; }
    const Node& root() const { return *nodes_; }
    std::size_t size() const { return std::min(used_.load(), capacity_); }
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

    // Takes over what an older tree knows of the root's moves. No search may be running.
    void inherit(const Tree& old, const Node& old_root);

private:
    // Takes the first of `count` nodes that are not yet constructed, or null.
    Node* allocate(std::size_t count);
    void link(Node& parent, const Node* first, std::size_t count);

    std::unique_ptr<Node, decltype(&std::free)> nodes_;
    std::size_t capacity_;
    std::atomic<std::size_t> used_{1};
};

}  // namespace qiguan::go
