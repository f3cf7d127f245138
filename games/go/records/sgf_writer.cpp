#include <string>
#include <string_view>

#include "core/formats/sgf_record.h"
#include "games/go/game.h"
#include "games/go/records/formats.h"
#include "games/go/records/sgf_values.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

std::string point_list(std::string_view name, const VertexSet& points) {
    if (points.empty()) return {};
    std::string text(name);
    for (const Vertex point : points) text += sgf::property("", sgf_point(point));
    return text;
}

std::string placement_properties(const Placement& placement) {
    std::string text;
    for (const Color side : both_colors)
        text += point_list(sgf::setup_properties[side], placement.added[side]);
    text += point_list("AE", placement.emptied);
    if (placement.turn) text += sgf::property("PL", sgf::move_properties[color_of(*placement.turn)]);
    return text;
}

std::string result_of_record(const Record& record, const Position& start) {
    if (!record.result.empty() || !record.outcome) return record.result;
    const Outcome& outcome = *record.outcome;
    if (!outcome.winner) return outcome.reason == "repetition" ? "Void" : "0";
    const std::string winner = std::string(sgf::move_properties[color_of(*outcome.winner)]) + "+";
    if (outcome.reason == "resignation") return winner + "R";
    if (outcome.reason == "time") return winner + "T";
    GoGame game(start);
    for (const MoveTree::Id id : record.tree.path_to(record.tree.line_end()))
        if (!game.apply(record.tree[id].seat, record.tree[id].action)) break;
    return game.state().is_counted() ? margin_text(game.state().count().margin()) : winner;
}

// Without QP, the reader would merge such a set-up into the starting position.
bool begins_with_set_up(const MoveTree& tree, int size) {
    const MoveTree::Id first = tree[MoveTree::root].first_child;
    if (first == MoveTree::none) return false;
    const auto action = read_action(tree[first].action, size);
    return action && action->type == Action::Type::setup;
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
    const auto action = read_action(node.action, size);
    if (!action) return action.failure();
    if (action->type == Action::Type::move)
        return sgf::property(sgf::move_properties[color_of(node.seat)], sgf_point(action->vertex));
    if (action->type == Action::Type::setup) return placement_properties(action->placement);
    return sgf::property(counting_properties[color_of(node.seat)], node.action);
}

}  // namespace

Result<std::string> write_sgf(const Record& record) {
    const auto start = position_of(record.setup);
    if (!start) return start.failure();

    return sgf::write_tree(root_properties(record, *start), record.tree,
                           [&](const MoveTree::Node& node) { return event_properties(node, start->size()); });
}

}  // namespace qiguan::go
