#include "core/study/tree_cursor.h"

#include <algorithm>
#include <span>
#include <utility>

namespace qiguan {

std::optional<MoveTree::Id> find_move(const MoveTree& tree, MoveTree::Id parent, Seat seat,
                                      std::string_view action) {
    for (std::vector<MoveTree::Id> waiting{parent}; !waiting.empty();) {
        const std::vector<MoveTree::Id> children = tree.children(waiting.back());
        waiting.pop_back();
        for (const MoveTree::Id child : children) {
            if (tree[child].action.empty()) waiting.push_back(child);
            if (tree[child].seat == seat && tree[child].action == action) return child;
        }
    }
    return std::nullopt;
}

Result<MoveTree::Id> find_or_add(MoveTree& tree, MoveTree::Id parent, Seat seat, const std::string& action) {
    if (const auto found = find_move(tree, parent, seat, action)) return *found;
    return tree.add(parent, seat, action);
}

Result<TreeCursor> TreeCursor::open(const GameKind& kind, Record record) {
    auto here = Match::start(kind, config_of(record));
    if (!here) return here.failure();
    here->reveal_boards();
    Match line = *Match::start(kind, here->config());
    return TreeCursor(std::move(record), *std::move(here), std::move(line));
}

TreeCursor::TreeCursor(Record record, Match here, Match line)
    : record_(std::move(record)),
      here_(std::move(here)),
      line_(std::move(line)),
      recorded_end_(record_.tree.line_end()) {
    follow(MoveTree::root);
    go_to_depth(0);
}

// Only the part after the fork is replayed. The line ends early at a move that the rules refuse.
void TreeCursor::follow(MoveTree::Id node) {
    const MoveTree& tree = record_.tree;
    const auto before = std::exchange(nodes_, tree.nodes_to(tree.line_end(node)));
    const std::size_t shared = std::ranges::mismatch(nodes_, before).in1 - nodes_.begin();
    counts_.resize(shared + 1);
    line_.rewind(entries_at(shared));
    here_.rewind(entries_at(shared));
    depth_ = std::min(depth_, shared);
    set_up_ = std::min(set_up_, shared);
    for (const MoveTree::Id id : std::span(nodes_).subspan(shared)) {
        if (line_.status().phase == Phase::setup) set_up_ = counts_.size();
        if (!tree[id].action.empty() && !line_.play(tree[id].seat, {tree[id].action})) break;
        counts_.push_back({line_.log().size(), line_.move_count()});
    }
    nodes_.resize(counts_.size() - 1);
    set_up_ = std::min(set_up_, nodes_.size());
    recorded_depth_ = std::ranges::mismatch(nodes_, tree.nodes_to(recorded_end_)).in1 - nodes_.begin();
}

void TreeCursor::go_to_depth(std::size_t wanted) {
    depth_ = std::clamp(wanted, set_up_, nodes_.size());
    here_.rewind(entries_at(depth_));
    for (std::size_t next = here_.log().size(); next < entries_at(depth_); ++next)
        (void)here_.replay(line_.log()[next].entry());
}

std::string TreeCursor::comment() const {
    if (!at_start()) return record_.tree[node()].comment;
    std::string text = record_.tree[MoveTree::root].comment;
    for (std::size_t index = 0; index < depth_; ++index)
        append_comment(text, record_.tree[nodes_[index]].comment);
    return text;
}

MoveTree::Id TreeCursor::node_of_entry(std::size_t index) const {
    return nodes_[std::ranges::upper_bound(counts_, index, {}, &Counts::entries) - counts_.begin() - 1];
}

void TreeCursor::step(int nodes) {
    go_to_depth(std::max<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(depth_) + nodes, 0));
}

void TreeCursor::go_to_move(int number) {
    go_to_depth(std::ranges::lower_bound(counts_, number, {}, &Counts::moves) - counts_.begin());
}

void TreeCursor::go_to(MoveTree::Id node) {
    const std::size_t wanted = record_.tree.nodes_to(node).size();
    if (wanted > nodes_.size() || (wanted > 0 && nodes_[wanted - 1] != node)) follow(node);
    go_to_depth(wanted);
}

void TreeCursor::leave_variation() {
    const std::size_t fork = std::min(depth_, recorded_depth_);
    follow(MoveTree::root);
    go_to_depth(fork);
}

}  // namespace qiguan
