#include "core/game/record.h"

#include <algorithm>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace qiguan {

Result<MoveTree::Id> MoveTree::add(Id parent, Seat seat, std::string action) {
    if (move_count() >= limits::tree_moves)
        return fail("The game has more than {0} moves.", limits::tree_moves);
    const auto id = static_cast<Id>(nodes_.size());
    nodes_.push_back({.seat = seat, .action = std::move(action), .parent = parent});
    Node& above = nodes_[parent];
    (above.last_child == none ? above.first_child : nodes_[above.last_child].next_sibling) = id;
    above.last_child = id;
    return id;
}

std::vector<MoveTree::Id> MoveTree::children(Id id) const {
    std::vector<Id> found;
    for (Id child = nodes_[id].first_child; child != none; child = nodes_[child].next_sibling)
        found.push_back(child);
    return found;
}

std::vector<MoveTree::Id> MoveTree::path_to(Id id) const {
    std::vector<Id> path;
    for (; id != root; id = nodes_[id].parent) path.push_back(id);
    std::ranges::reverse(path);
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
        if (ours.seat != theirs.seat || ours.action != theirs.action || ours.comment != theirs.comment)
            return false;
        waiting.emplace_back(ours.next_sibling, theirs.next_sibling);
        waiting.emplace_back(ours.first_child, theirs.first_child);
    }
    return true;
}

Message bad_move(std::size_t number, std::string_view text, const Message& why) {
    return msg("Cannot play move {0}, \"{1}\": {2}", number, excerpt(text), why);
}

}  // namespace qiguan
