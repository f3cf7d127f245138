#include "core/base/text.h"
#include "games/go/game.h"
#include "games/go/records/formats.h"
#include "games/go/records/sgf_values.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

constexpr std::size_t sgf_line_length = 72;

std::string point_list(std::string_view name, const VertexSet& points) {
    if (points.empty()) return {};
    std::string text(name);
    for (const Vertex point : points) text += sgf::property("", sgf_point(point));
    return text;
}

std::string placement_properties(const Placement& placement) {
    std::string text;
    for (const Color side : both_colors) text += point_list(stone_properties[side], placement.added[side]);
    text += point_list("AE", placement.emptied);
    if (placement.turn) text += sgf::property("PL", move_properties[color_of(*placement.turn)]);
    return text;
}

std::string result_of_record(const Record& record, const Position& start) {
    if (!record.result.empty() || !record.outcome) return record.result;
    const Outcome& outcome = *record.outcome;
    if (!outcome.winner) return outcome.reason == "repetition" ? "Void" : "0";
    const std::string winner = std::string(move_properties[color_of(*outcome.winner)]) + "+";
    if (outcome.reason == "resignation") return winner + "R";
    if (outcome.reason == "time") return winner + "T";
    GoGame game(start);
    for (const MoveTree::Id id : record.tree.path_to(record.tree.line_end()))
        if (!game.apply(record.tree[id].seat, record.tree[id].action)) break;
    return game.state().is_counted() ? margin_text(game.state().count().margin()) : winner;
}

// A reader would take such stones for a part of the start.
bool begins_with_set_up(const MoveTree& tree, int size) {
    const MoveTree::Id first = tree[MoveTree::root].first_child;
    if (first == MoveTree::none) return false;
    const auto deed = read_deed(tree[first].action, size);
    return deed && deed->verb == Deed::Verb::setup;
}

std::string root_properties(const Record& record, const Position& position) {
    const Rules& rules = position.rules();
    const Diagram start = position.board().diagram();
    std::string text = "GM[1]FF[4]CA[UTF-8]AP[qiguan]" + sgf::property("SZ", std::to_string(start.size)) +
                       sgf::property("RU", rules.japanese ? "Japanese" : "Chinese") +
                       sgf::property("KM", points_text(rules.komi));
    if (rules.handicap > 0) text += sgf::property("HA", std::to_string(rules.handicap));
    text += '\n';

    Facts tags{{"PB", record.players[Seat::first]},
               {"PW", record.players[Seat::second]},
               {"RE", result_of_record(record, position)},
               {"EV", record.event},
               {"DT", record.date}};
    for (const auto& tag : record.other_tags)
        if (is_other_tag(tag.first)) tags.push_back(tag);
    for (const auto& [name, value] : tags)
        if (!value.empty()) text += sgf::property(name, value) + '\n';

    if (start != Diagram{.size = start.size} || rules.handicap > 1)
        text += placement_properties({.added = start.stones, .turn = start.turn});
    if (start.ko != nowhere || start.captures != PerColor<int>() ||
        begins_with_set_up(record.tree, start.size))
        text += sgf::property(start_property, position_text(start));
    return text;
}

Result<std::string> event_properties(const MoveTree::Node& node, int size) {
    const auto deed = read_deed(node.action, size);
    if (!deed) return deed.failure();
    if (deed->verb == Deed::Verb::move)
        return sgf::property(move_properties[color_of(node.seat)], sgf_point(deed->vertex));
    if (deed->verb == Deed::Verb::setup) return placement_properties(deed->placement);
    return sgf::property(counting_properties[color_of(node.seat)], node.action);
}

std::string comment_property(const MoveTree::Node& node) {
    return node.comment.empty() ? "" : sgf::property("C", node.comment);
}

}  // namespace

Result<std::string> write_sgf(const Record& record) {
    const auto start = position_of(record.setup);
    if (!start) return start.failure();

    const MoveTree& tree = record.tree;
    std::string text = "(;" + root_properties(record, *start) + comment_property(tree[MoveTree::root]);
    const auto is_fork = [&](MoveTree::Id id) { return tree[id].first_child != tree[id].last_child; };
    std::size_t line_start = text.size();
    for (MoveTree::Id id = tree[MoveTree::root].first_child; id != MoveTree::none;) {
        const auto properties = event_properties(tree[id], start->size());
        if (!properties) return properties.failure();
        if (is_fork(tree[id].parent) || text.size() - line_start >= sgf_line_length) {
            text += '\n';
            line_start = text.size();
        }
        text += (is_fork(tree[id].parent) ? "(;" : ";") + *properties + comment_property(tree[id]);
        if (tree[id].first_child != MoveTree::none) {
            id = tree[id].first_child;
            continue;
        }
        // Climb to the next variation that is still to be written.
        for (; id != MoveTree::root; id = tree[id].parent) {
            if (is_fork(tree[id].parent)) text += ')';
            if (tree[id].next_sibling != MoveTree::none) break;
        }
        id = tree[id].next_sibling;
    }
    return text + ")\n";
}

}  // namespace qiguan::go
