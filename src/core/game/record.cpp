#include "core/game/record.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace qiguan {

const Property* find_property(const Properties& properties, std::string_view name) {
    const auto found = std::ranges::find(properties, name, &Property::name);
    return found == properties.end() ? nullptr : &*found;
}

Result<MoveTree::Id> MoveTree::add(Id parent, Seat seat, std::string action) {
    if (nodes_.size() > limits::tree_moves)
        return fail("The game has more than {0} moves.", limits::tree_moves);
    const auto id = static_cast<Id>(nodes_.size());
    move_count_ += action.empty() ? 0 : 1;
    nodes_.push_back({.seat = seat, .action = std::move(action), .parent = parent});
    append_child(parent, id);
    return id;
}

void MoveTree::append_child(Id parent, Id child) {
    Node& above = nodes_[parent];
    (above.last_child == none ? above.first_child : nodes_[above.last_child].next_sibling) = child;
    above.last_child = child;
    nodes_[child].next_sibling = none;
}

void MoveTree::set_children(Id parent, const std::vector<Id>& children) {
    const std::vector<Id> before = this->children(parent);
    std::set<Id> leaving(before.begin(), before.end());
    nodes_[parent].first_child = nodes_[parent].last_child = none;
    for (const Id child : children) {
        append_child(parent, child);
        if (leaving.erase(child) == 0) move_count_ += moves_from(child);
    }
    for (const Id child : leaving) move_count_ -= moves_from(child);
}

std::size_t MoveTree::moves_from(Id top) const {
    std::size_t moves = 0;
    for (Id id = top; id != none; id = next_below(id, top)) moves += nodes_[id].action.empty() ? 0 : 1;
    return moves;
}

MoveTree::Id MoveTree::next_below(Id id, Id top) const {
    if (nodes_[id].first_child != none) return nodes_[id].first_child;
    while (id != top && nodes_[id].next_sibling == none) id = nodes_[id].parent;
    return id == top ? none : nodes_[id].next_sibling;
}

std::vector<MoveTree::Id> MoveTree::children(Id id) const {
    std::vector<Id> found;
    for (Id child = nodes_[id].first_child; child != none; child = nodes_[child].next_sibling)
        found.push_back(child);
    return found;
}

std::vector<MoveTree::Id> MoveTree::nodes_to(Id id) const {
    std::vector<Id> path;
    for (; id != root; id = nodes_[id].parent) path.push_back(id);
    std::ranges::reverse(path);
    return path;
}

std::vector<MoveTree::Id> MoveTree::path_to(Id id) const {
    std::vector<Id> path = nodes_to(id);
    std::erase_if(path, [this](Id step) { return nodes_[step].action.empty(); });
    return path;
}

MoveTree::Id MoveTree::line_end(Id from) const {
    while (nodes_[from].first_child != none) from = nodes_[from].first_child;
    return from;
}

bool MoveTree::operator==(const MoveTree& other) const {
    std::vector<std::pair<Id, Id>> waiting{{root, root}};
    while (!waiting.empty()) {
        const auto [here, there] = waiting.back();
        waiting.pop_back();
        if ((here == none) != (there == none)) return false;
        if (here == none) continue;
        const Node& ours = nodes_[here];
        const Node& theirs = other[there];
        if (ours.seat != theirs.seat || ours.action != theirs.action || ours.comment != theirs.comment ||
            ours.properties != theirs.properties)
            return false;
        waiting.emplace_back(ours.next_sibling, theirs.next_sibling);
        waiting.emplace_back(ours.first_child, theirs.first_child);
    }
    return true;
}

void Record::remark(Message message) {
    constexpr std::size_t most_remarks = 10;
    if (remarks.size() < most_remarks) remarks.push_back(std::move(message));
}

void Record::omit(Message message) {
    if (std::exchange(has_omissions, true))
        remark(std::move(message));
    else
        remarks.push_back(std::move(message));
}

Message bad_move(std::size_t number, std::string_view text, const Message& why) {
    return msg("Cannot play move {0}, \"{1}\": {2}", number, excerpt(text), why);
}

}  // namespace qiguan
