#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/sgf_record.h"
#include "games/go/records/amount.h"
#include "games/go/records/builder.h"
#include "games/go/records/formats.h"
#include "games/go/records/sgf_values.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

using SgfStep = sgf::Reader::Step;

struct Opening {
    Diagram diagram;
    std::size_t nodes = 0;  // how many of the first nodes have their stones in it
    bool has_handicap_moves = false;
};

bool is_valid_start(const Diagram& diagram) {
    return diagram.stones == PerColor<VertexSet>() || stone_without_liberty(Board(diagram)) == nowhere;
}

// Fox writes a handicap as Black's first moves: on star points, or as many as HA says. Returns the stones,
// and sets the number of nodes that hold them.
VertexSet handicap_played_as_moves(std::string_view game, int size, int handicap, std::size_t& nodes) {
    VertexSet stones;
    sgf::Reader reader(game);
    std::size_t read = 0;
    for (auto step = reader.next(); step && *step != SgfStep::close && *step != SgfStep::end;
         step = reader.next()) {
        if (*step == SgfStep::open) continue;
        const sgf::Node& node = reader.node();
        if (node.has("W")) {
            const bool on_stars = (stones - handicap_stones(size, largest_handicap(size))).empty();
            const bool is_handicap =
                stones.size() > 1 && (handicap > 1 ? stones.size() == handicap : on_stars);
            if (!is_handicap || node.has("B")) break;
            nodes = read;
            return stones;
        }
        ++read;
        if (reader.depth() > 1 || node.has(start_property) ||
            std::ranges::any_of(node.properties, sgf::is_setup))
            break;
        if (!node.has("B")) continue;
        const auto point = read_sgf_move(node.value("B"), size);
        if (!point || *point == pass || stones.contains(*point)) break;
        stones.insert(*point);
    }
    return {};
}

// The first set-up stones form the starting position, in whichever node they appear, unless a move or a
// variation precedes them. The side to move may be known only from the first move.
Opening read_opening(std::string_view game, int size, Rules& rules) {
    Opening opening{{.size = size}};
    Diagram& diagram = opening.diagram;
    if (const VertexSet stones = handicap_played_as_moves(game, size, rules.handicap, opening.nodes);
        !stones.empty()) {
        rules.handicap = stones.size();
        return {handicap_start(size, stones), opening.nodes, true};
    }
    std::optional<Stone> turn;
    std::optional<Stone> first_mover;
    bool gathering = true;
    bool has_stones = false;
    std::size_t nodes = 0;
    sgf::Reader reader(game);
    for (auto step = reader.next(); step && !first_mover; step = reader.next()) {
        if (*step == SgfStep::close || *step == SgfStep::end) break;
        gathering &= reader.depth() == 1;
        if (*step == SgfStep::open) continue;
        const sgf::Node& node = reader.node();
        ++nodes;
        has_stones |= node.has("AB") || node.has("AW");
        if (gathering && node.has(start_property))
            if (const auto given = read_position(node.value(start_property)); given && given->size == size)
                return {*given, nodes};
        if (node.has("B") || node.has("W")) first_mover = node.has("B") ? Stone::black : Stone::white;
        if (!gathering || std::ranges::none_of(node.properties, sgf::is_setup)) continue;
        const auto placement = read_sgf_placement(node, size);
        gathering = placement && is_valid_start(placement->applied_to(diagram));
        if (!gathering) continue;
        diagram = placement->applied_to(diagram);
        turn = placement->turn ? placement->turn : turn;
        opening.nodes = nodes;
        gathering = diagram.stones == PerColor<VertexSet>();
    }
    // Some servers give only the number of handicap stones.
    if (!has_stones && !turn && first_mover != Stone::black && rules.handicap <= largest_handicap(size))
        diagram.stones.first = handicap_stones(size, rules.handicap);
    const bool white_begins = rules.handicap > 1 && !diagram.stones.first.empty();
    diagram.turn = turn.value_or(first_mover.value_or(white_begins ? Stone::white : Stone::black));
    return opening;
}

class SgfMoves final : public sgf::MoveReader {
public:
    SgfMoves(Record& record, const Opening& opening, const Rules& rules)
        : builder_(record, opening.diagram, rules), opening_(opening) {}

    Result<void> read_node(sgf::Node& node, MoveTree::Id last, bool on_main_line) override {
        builder_.continue_after(last);
        const bool is_opening = nodes_read_++ < opening_.nodes;
        if (!is_opening && std::ranges::any_of(node.properties, sgf::is_setup))
            if (const auto set_up = read_set_up(node); !set_up)
                return fail("Cannot set up the stones before move {0}: {1}", builder_.next_move_number(),
                            set_up.error());
        if (!(is_opening && opening_.has_handicap_moves))
            for (const Property& property : node.properties)
                if (const auto read = read_event(property, on_main_line); !read)
                    return Failure{bad_move(builder_.next_move_number(),
                                            sgf::property(property.name, property.values.front()),
                                            read.error())};
        // Before any branch, the conditions of play go to the root.
        const bool in_trunk = depth_ == 1;
        std::erase_if(node.properties, [&](const Property& property) {
            const std::string& name = property.name;
            if (in_trunk && (name == "KM" || name == "RU" || name == "HA")) {
                if (!find_property(trunk_conditions, name)) trunk_conditions.push_back(property);
                return true;
            }
            return sgf::is_setup(property) || sgf::side_of(property, sgf::move_properties) ||
                   (on_main_line && sgf::side_of(property, counting_properties)) || name == start_property;
        });
        return {};
    }

    void begin_variation() override {
        ++depth_;
        builder_.begin_variation();
    }
    void end_variation() override {
        --depth_;
        builder_.end_variation();
    }
    bool is_full() const override { return builder_.is_full(); }

    Properties trunk_conditions;

private:
    Result<void> read_set_up(const sgf::Node& node) {
        auto placement = read_sgf_placement(node, builder_.size());
        if (!placement) return placement.failure();
        if (node.has("B") || node.has("W")) placement->turn.reset();
        if (*placement == Placement()) return {};
        return builder_.add(Color::first, {.type = Action::Type::setup, .placement = *placement});
    }

    Result<void> read_event(const Property& property, bool on_main_line) {
        const std::string& value = property.values.front();
        if (const auto mover = sgf::side_of(property, sgf::move_properties)) {
            const auto move = read_sgf_move(value, builder_.size());
            return move ? builder_.add(*mover, {.vertex = *move}) : move.failure();
        }
        const auto counter = sgf::side_of(property, counting_properties);
        if (!counter || !on_main_line) return {};
        if (value.size() > limits::field_bytes)
            return fail("The position is longer than {0} bytes.", limits::field_bytes);
        const auto action = read_action(value, builder_.size());
        return action ? builder_.add(*counter, *action) : action.failure();
    }

    RecordBuilder builder_;
    Opening opening_;
    std::size_t nodes_read_ = 0;
    std::size_t depth_ = 0;
};

// The set-up says all that most conditions do. The root keeps the others as they were written: rules under
// another name, a komi that is not one, and those that a branch states differently.
void keep_conditions(Record& record, const Properties& conditions, const Rules& rules) {
    for (const Property& condition : conditions) {
        const std::string& value = condition.values.front();
        const bool is_own = condition.name == "RU" ? value != rules.info().sgf_name : !read_amount(value);
        if (is_own && !trim(value).empty())
            record.tree.properties(MoveTree::root).push_back(condition);
        else if (sgf::is_stated_in_branch(record.tree, condition.name))
            record.tree.properties(MoveTree::root)
                .push_back({condition.name, {condition.name == "KM" ? points_text(rules.komi) : value}});
    }
}

Likelihood recognise_sgf(std::string_view /*bytes*/, std::string_view text) {
    const std::string decoded = sgf::decode({.bytes = std::string(text), .encoding = "UTF-8"});
    const auto games = sgf::find_games(decoded);
    if (games.empty()) return Likelihood::no;
    const sgf::Node root = sgf::root_of(games.front());
    // Another game's reader may know it better; if none does, this one says what it is.
    if (root.has("GM"))
        return parse_int(trim(root.value("GM"))) == 1 ? Likelihood::certain : Likelihood::possible;
    return games.front().find(';') == std::string_view::npos ? Likelihood::possible : Likelihood::likely;
}

Result<std::unique_ptr<Collection>> open_sgf(Source source) {
    auto collection = sgf::open_collection(std::move(source), read_sgf_game);
    if (!collection) return fail("There is no SGF game in the file.");
    return collection;
}

}  // namespace

Result<Record> read_sgf_game(std::string_view game) {
    const sgf::Node root = sgf::root_of(game);
    const auto size = read_sgf_size(root);
    if (!size) return size.failure();
    Record record;
    Rules rules = read_sgf_rules(read_sgf_conditions(game), record);
    const Opening opening = read_opening(game, *size, rules);
    SgfMoves moves(record, opening, rules);
    if (const auto read = sgf::read_tree(game, opening.nodes, record, moves); !read) return read.failure();
    keep_conditions(record, moves.trunk_conditions, rules);
    return record;
}

RecordFormat sgf_format() {
    return {"sgf", "sgf", recognise_sgf, open_sgf, write_sgf, true};
}

}  // namespace qiguan::go
