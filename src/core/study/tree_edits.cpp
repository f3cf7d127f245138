// The members of TreeCursor that change its record.
#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/formats/sgf_record.h"
#include "core/study/tree_cursor.h"

namespace qiguan {

void TreeCursor::commit(Edit edit) {
    edit.before = node();
    refresh(history_.apply(std::move(edit), record_, recorded_end_));
}

void TreeCursor::refresh(MoveTree::Id node) {
    const MatchConfig config = config_of(record_);
    const auto options = complete_options(kind().options, config.setup.options);
    if (options && *options != line_.config().setup.options) {
        here_ = *Match::start(kind(), config);
        here_.reveal_boards();
        line_ = *Match::start(kind(), config);
        nodes_.clear();
    }
    follow(node);
    go_to(node);
}

Result<void> TreeCursor::try_move(std::string_view typed) {
    const Seat seat = next_to_act(here_.status());
    const auto action = here(seat).game().parse(seat, typed);
    if (!action) return action.failure();
    if (action->kind == Action::Kind::note) return fail("That is no move.");
    if (const auto played = referee_apply(*here_.referee().clone(), seat, action->text); !played)
        return played.failure();
    if (const auto known = find_move(record_.tree, node(), seat, action->text)) {
        go_to(*known);
        return {};
    }
    // The node is made first and detached, so that the edit only attaches it.
    const std::vector<MoveTree::Id> before = record_.tree.children(node());
    const auto child = record_.tree.add(node(), seat, action->text);
    if (!child) return child.failure();
    Edit edit{.after = *child, .children = {{node(), record_.tree.children(node())}}};
    record_.tree.set_children(node(), before);
    commit(std::move(edit));
    return {};
}

void TreeCursor::edit_notes(std::string comment, Properties properties) {
    const MoveTree::Node& old = record_.tree[node()];
    if (comment == old.comment && properties == old.properties) return;
    history_.apply({node(), node(), Edit::Notes{std::move(comment), std::move(properties)}}, record_,
                   recorded_end_);
}

void TreeCursor::set_comment(std::string_view text) {
    const MoveTree::Node& old = record_.tree[node()];
    if (text != old.comment) edit_notes(std::string(trim(text)), old.properties);
}

Result<void> TreeCursor::set_glyph(std::string_view glyph) {
    const MoveTree::Node& old = record_.tree[node()];
    if (at_start() || old.action.empty()) return fail("There is no move here.");
    if (!glyph.empty() && std::ranges::count(move_glyphs, glyph) == 0)
        return fail("Choose from: {0}", join({move_glyphs.begin(), move_glyphs.end()}, " "));
    Properties properties = old.properties;
    qiguan::set_glyph(properties, glyph, record_.format == sgf::format_id);
    edit_notes(old.comment, std::move(properties));
    return {};
}

void TreeCursor::set_mark(const Mark& mark) {
    Properties properties = record_.tree[node()].properties;
    qiguan::set_mark(properties, mark);
    edit_notes(record_.tree[node()].comment, std::move(properties));
}

Result<void> TreeCursor::delete_from_here() {
    if (at_start()) return fail("There is no move here.");
    const MoveTree::Id parent = record_.tree[node()].parent;
    std::vector<MoveTree::Id> rest = record_.tree.children(parent);
    std::erase(rest, node());
    Edit edit{.after = parent, .children = {{parent, rest}}};
    if (!in_variation()) edit.recorded_end = rest.empty() ? parent : record_.tree.line_end(rest.front());
    commit(std::move(edit));
    return {};
}

Result<void> TreeCursor::promote() {
    if (!in_variation()) return fail("This is the main line already.");
    const MoveTree& tree = record_.tree;
    Edit edit{.after = node(), .recorded_end = tree.line_end(node())};
    for (const MoveTree::Id id : tree.nodes_to(node())) {
        if (tree[tree[id].parent].first_child == id) continue;
        std::vector<MoveTree::Id> order = tree.children(tree[id].parent);
        const auto place = std::ranges::find(order, id);
        std::rotate(order.begin(), place, place + 1);
        edit.children.emplace_back(tree[id].parent, std::move(order));
    }
    commit(std::move(edit));
    return {};
}

Result<void> TreeCursor::set_information(const GameInformation& information) {
    if (information == GameInformation::of(record_)) return {};
    if (information.options != record_.setup.options) {
        Setup setup = record_.setup;
        setup.options = information.options;
        const auto game = new_game(kind(), setup);
        if (!game) return game.failure();
        bool is_same = (*game)->position() == (*new_game(kind(), record_.setup))->position();
        for (const MoveTree::Id id : record_.tree.path_to(last_node()))
            is_same = is_same && referee_apply(**game, record_.tree[id].seat, record_.tree[id].action);
        if (!is_same) return fail("That would make it another game.");
    }
    commit({.after = node(), .information = information});
    return {};
}

Result<void> TreeCursor::undo() {
    if (!history_.can_undo()) return fail("There is no edit to undo.");
    refresh(history_.undo(record_, recorded_end_));
    return {};
}

Result<void> TreeCursor::redo() {
    if (!history_.can_redo()) return fail("There is nothing to redo.");
    refresh(history_.redo(record_, recorded_end_));
    return {};
}

// The file now has exactly what the record has, so a later save there drops nothing.
void TreeCursor::note_written(Origin origin) {
    history_.note_saved();
    record_.origin = std::move(origin);
    record_.fault = {};
    record_.has_omissions = false;
}

}  // namespace qiguan
