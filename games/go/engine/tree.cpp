#include "games/go/engine/tree.h"

#include <new>
#include <utility>
#include <vector>

namespace qiguan::go {
namespace {

constexpr std::uint32_t claimed = UINT32_MAX;

void copy_statistics(const Node& from, Node& to) {
    for (const auto field : {&Node::visits, &Node::value, &Node::variance, &Node::win_rate, &Node::lead,
                             &Node::rave_visits, &Node::rave_value})
        to.*field = from.*field;
}

}  // namespace

void Node::record(const Evaluation& evaluation) {
    const float count = visits + 1;
    const float share = 1 / count;
    visits = count;
    const float delta = evaluation.value - value;
    value = value + delta * share;
    variance = (1 - share) * (variance + delta * delta * share);
    win_rate = win_rate + (evaluation.win_rate - win_rate) * share;
    lead = lead + (evaluation.lead - lead) * share;
}

Tree::Tree(std::size_t capacity, const Priors& root_moves)
    : nodes_(static_cast<Node*>(std::malloc(capacity * sizeof(Node))), std::free), capacity_(capacity) {
    if (!nodes_) throw std::bad_alloc();
    expand(*new (nodes_.get()) Node, root_moves);
}

Node* Tree::child(const Node& node, Vertex move) const {
    for (Node& candidate : children(node))
        if (candidate.move() == move) return &candidate;
    return nullptr;
}

bool Tree::claim(Node& node) {
    std::uint32_t unclaimed = 0;
    return used_.load(std::memory_order_relaxed) < capacity_ &&
           node.first_child.compare_exchange_strong(unclaimed, claimed);
}

void Tree::expand(Node& node, const Priors& priors) {
    Node* first = allocate(priors.size());
    if (!first) return;
    for (std::size_t index = 0; index < priors.size(); ++index) new (first + index) Node{priors[index]};
    link(node, first, priors.size());
}

void Tree::inherit(const Tree& old, const Node& old_root) {
    copy_statistics(old_root, root());
    // Nodes whose children are still to be copied.
    std::vector<std::pair<const Node*, Node*>> waiting;
    const auto by_visits = [](const auto& entry) { return float(entry.first->visits); };
    const auto copy = [&](const Node& from, Node& to) {
        copy_statistics(from, to);
        if (old.children(from).empty()) return;
        waiting.emplace_back(&from, &to);
        std::ranges::push_heap(waiting, {}, by_visits);
    };
    for (Node& node : children(root()))
        if (const Node* known = old.child(old_root, node.move())) copy(*known, node);
    while (!waiting.empty()) {
        std::ranges::pop_heap(waiting, {}, by_visits);
        const auto [from, to] = waiting.back();
        waiting.pop_back();
        const std::span<const Node> below = old.children(*from);
        if (size() + below.size() > capacity_ / 2) break;
        Node* first = allocate(below.size());
        for (std::size_t index = 0; index < below.size(); ++index)
            copy(below[index], *new (first + index) Node{below[index].prior});
        link(*to, first, below.size());
    }
}

Node* Tree::allocate(std::size_t count) {
    const std::size_t start = used_.fetch_add(count, std::memory_order_relaxed);
    return start + count <= capacity_ ? nodes_.get() + start : nullptr;
}

void Tree::link(Node& parent, const Node* first, std::size_t count) {
    parent.first_child.store(static_cast<std::uint32_t>(first - nodes_.get()), std::memory_order_relaxed);
    parent.child_count.store(static_cast<std::uint16_t>(count), std::memory_order_release);
}

}  // namespace qiguan::go
