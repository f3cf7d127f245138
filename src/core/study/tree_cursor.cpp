#include "core/study/tree_cursor.h"

#include <algorithm>
#include <span>
#include <utility>

namespace qiguan {

Result<MoveTree::Id> find_or_add(MoveTree& tree, MoveTree::Id parent, Seat seat, const std::string& action) {
    for (const MoveTree::Id child : tree.children(parent))
        if (tree[child].seat == seat && tree[child].action == action) return child;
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
      recorded_end_(record_.tree.line_end()),
      written_moves_(record_.tree.move_count()) {
    follow(MoveTree::root);
    go_to_depth(0);
}

// Only the part after the fork is replayed. The line ends early at a move that the rules refuse.
void TreeCursor::follow(MoveTree::Id node) {
    const MoveTree& tree = record_.tree;
    const auto before = std::exchange(nodes_, tree.path_to(tree.line_end(node)));
    const std::size_t shared = std::ranges::mismatch(nodes_, before).in1 - nodes_.begin();
    line_.rewind(shared);
    here_.rewind(shared);
    set_up_ = std::min(set_up_, shared);
    for (const MoveTree::Id id : std::span(nodes_).subspan(shared)) {
        const bool arranging = line_.status().phase == Phase::setup;
        if (!line_.play(tree[id].seat, {tree[id].action})) break;
        if (arranging) ++set_up_;
    }
    nodes_.resize(line_.log().size());
    recorded_depth_ = std::ranges::mismatch(nodes_, tree.path_to(recorded_end_)).in1 - nodes_.begin();
}

void TreeCursor::go_to_depth(std::size_t wanted) {
    wanted = std::clamp(wanted, set_up_, nodes_.size());
    here_.rewind(wanted);
    for (std::size_t next = depth(); next < wanted; ++next) (void)here_.replay(line_.log()[next].entry());
}

std::string TreeCursor::comment() const {
    if (!at_start()) return record_.tree[node()].comment;
    std::string text = record_.tree[MoveTree::root].comment;
    for (std::size_t index = 0; index < depth(); ++index)
        if (const std::string& more = record_.tree[nodes_[index]].comment; !more.empty())
            text += (text.empty() ? "" : "\n") + more;
    return text;
}

void TreeCursor::step(int entries) {
    go_to_depth(std::max<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(depth()) + entries, 0));
}

void TreeCursor::go_to_move(int number) {
    std::size_t wanted = 0;
    for (; wanted < nodes_.size() && number > 0; ++wanted) number -= line_.log()[wanted].is_move() ? 1 : 0;
    go_to_depth(wanted);
}

void TreeCursor::go_to(MoveTree::Id node) {
    const std::size_t wanted = record_.tree.path_to(node).size();
    if (wanted > nodes_.size() || (wanted > 0 && nodes_[wanted - 1] != node)) follow(node);
    go_to_depth(wanted);
}

void TreeCursor::leave_variation() {
    const std::size_t fork = std::min(depth(), recorded_depth_);
    follow(MoveTree::root);
    go_to_depth(fork);
}

Result<void> TreeCursor::try_move(std::string_view typed) {
    const Seat seat = next_to_act(here_.status());
    const auto action = here(seat).game().parse(seat, typed);
    if (!action) return action.failure();
    if (action->kind == Action::Kind::note) return fail("That is no move.");
    if (const auto played = referee_apply(*here_.referee().clone(), seat, action->text); !played)
        return played.failure();
    const auto child = find_or_add(record_.tree, node(), seat, action->text);
    if (!child) return child.failure();
    go_to(*child);
    return {};
}

}  // namespace qiguan
