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

// Without QP, the reader would take the first events for a part of the starting position: a set-up, or
// Black's moves in a row for a handicap.
bool start_needs_stating(const MoveTree& tree, int size) {
    int black_moves = 0;
    for (MoveTree::Id id = tree[MoveTree::root].first_child; id != MoveTree::none;
         id = tree[id].first_child) {
        if (tree[id].action.empty()) continue;
        const auto action = read_action(tree[id].action, size);
        if (action && action->type == Action::Type::setup) return black_moves == 0;
        if (tree[id].seat != Seat::first) break;
        if (++black_moves == 2) return true;
    }
    return false;
}

// KM, RU and HA, unless the root or a branch states them in its own words. Those words hold only for as long
// as they mean what the set-up does.
std::string conditions_text(const MoveTree& tree, Properties& root, const Rules& rules) {
    Record unused;
    sgf::Node stated{root};
    stated.properties.push_back({"AP", {"qiguan"}});
    if (!stated.has("KM")) stated.properties.push_back({"KM", {points_text(rules.komi)}});
    if (!stated.has("HA")) stated.properties.push_back({"HA", {std::to_string(rules.handicap)}});
    const Rules meant = read_sgf_rules(stated, unused);

    std::string text;
    const auto add = [&](std::string_view name, const std::string& value, bool still_holds) {
        const bool is_stated = find_property(root, name) != nullptr;
        if (is_stated ? still_holds : sgf::is_stated_in_branch(tree, name)) return;
        std::erase_if(root, [name](const Property& property) { return property.name == name; });
        text += sgf::optional_property(name, value);
    };
    add("RU", std::string(rules.info().sgf_name), meant.set == rules.set);
    add("KM", points_text(rules.komi), meant.komi == rules.komi);
    add("HA", rules.handicap > 0 ? std::to_string(rules.handicap) : "", meant.handicap == rules.handicap);
    return text;
}

std::string root_properties(const Record& record, const Position& position) {
    const Rules& rules = position.rules();
    const Diagram start = position.board().diagram();
    Properties own = record.tree[MoveTree::root].properties;
    std::string text = "GM[1]FF[4]CA[UTF-8]AP[qiguan]" + sgf::property("SZ", std::to_string(start.size)) +
                       conditions_text(record.tree, own, rules) + '\n';
    text += sgf::game_information(record, result_of_record(record, position)) + sgf::properties_text(own);

    if (start != Diagram{.size = start.size} || rules.handicap > 1)
        text += placement_properties({.added = start.stones, .turn = start.turn});
    if (start.ko != nowhere || start.captures != PerColor<int>() ||
        start_needs_stating(record.tree, start.size))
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
