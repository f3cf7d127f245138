#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "core/formats/sgf_record.h"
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
};

bool is_valid_start(const Diagram& diagram) {
    return diagram.stones == PerColor<VertexSet>() || stone_without_liberty(Board(diagram)) == nowhere;
}

// The first set-up stones form the starting position, in whichever node they appear, unless a move or a
// variation precedes them. The side to move may be known only from the first move.
Opening read_opening(std::string_view game, int size, int handicap) {
    Opening opening{{.size = size}};
    Diagram& diagram = opening.diagram;
    std::optional<Stone> turn;
    std::optional<Stone> first_mover;
    bool gathering = true;
    sgf::Reader reader(game);
    for (auto step = reader.next(); step && !first_mover; step = reader.next()) {
        if (*step == SgfStep::close || *step == SgfStep::end) break;
        if (*step == SgfStep::open) {
            gathering &= opening.nodes == 0;
            continue;
        }
        const sgf::Node& node = reader.node();
        if (gathering && node.has(start_property))
            if (const auto given = read_position(node.value(start_property)); given && given->size == size)
                return {*given, opening.nodes + 1};
        if (node.has("B") || node.has("W")) first_mover = node.has("B") ? Stone::black : Stone::white;
        const auto placement = read_sgf_placement(node, size);
        gathering = gathering && placement && is_valid_start(placement->applied_to(diagram));
        if (!gathering) continue;
        diagram = placement->applied_to(diagram);
        turn = placement->turn ? placement->turn : turn;
        ++opening.nodes;
        gathering = diagram.stones == PerColor<VertexSet>();
    }
    // Some servers give only the number of handicap stones.
    if (gathering && !turn && first_mover != Stone::black && handicap <= largest_handicap(size))
        diagram.stones.first = handicap_stones(size, handicap);
    const bool white_begins = handicap > 1 && !diagram.stones.first.empty();
    diagram.turn = turn.value_or(first_mover.value_or(white_begins ? Stone::white : Stone::black));
    return opening;
}

class SgfMoves final : public sgf::MoveReader {
public:
    SgfMoves(Record& record, const Opening& opening, const Rules& rules)
        : record_(record), builder_(record, opening.diagram, rules), opening_nodes_(opening.nodes) {}

    Result<void> read_node(const sgf::Node& node, bool on_main_line) override {
        if (on_main_line) read_information(node);
        if (nodes_read_++ >= opening_nodes_)
            if (const auto set_up = read_set_up(node); !set_up)
                return fail("Cannot set up the stones before move {0}: {1}", builder_.next_move_number(),
                            set_up.error());
        for (const sgf::Property& property : node.properties)
            if (const auto read = read_event(property, on_main_line); !read)
                return Failure{bad_move(builder_.next_move_number(),
                                        sgf::property(property.name, property.values.front()), read.error())};
        return {};
    }

    void add_comment(std::string_view text) override { builder_.add_comment(text); }
    void begin_variation() override { builder_.begin_variation(); }
    void end_variation() override { builder_.end_variation(); }
    bool is_full() const override { return builder_.is_full(); }

private:
    // Game information may stand in any node of the main line, and the first of each kind wins.
    void read_information(const sgf::Node& node) {
        sgf::read_game_info(node, record_);
        for (const auto& [name, values] : node.properties)
            if (is_other_tag(name) && !values.front().empty() &&
                std::ranges::count(record_.other_tags, name, &Facts::value_type::first) == 0)
                record_.other_tags.emplace_back(name, values.front());
    }

    Result<void> read_set_up(const sgf::Node& node) {
        auto placement = read_sgf_placement(node, builder_.size());
        if (!placement) return placement.failure();
        if (node.has("B") || node.has("W")) placement->turn.reset();
        if (*placement == Placement()) return {};
        return builder_.add(Color::first, {.type = Action::Type::setup, .placement = *placement});
    }

    Result<void> read_event(const sgf::Property& property, bool on_main_line) {
        const std::string& value = property.values.front();
        if (const auto mover = sgf::side_of(property, sgf::move_properties)) {
            const auto move = read_sgf_move(value, builder_.size());
            return move ? builder_.add(*mover, {.vertex = *move}) : move.failure();
        }
        const auto counter = sgf::side_of(property, counting_properties);
        if (!counter || !on_main_line) return {};
        const auto action = read_action(value, builder_.size());
        return action ? builder_.add(*counter, *action) : action.failure();
    }

    Record& record_;
    RecordBuilder builder_;
    std::size_t opening_nodes_;
    std::size_t nodes_read_ = 0;
};

Likelihood recognise_sgf(std::string_view /*bytes*/, std::string_view text) {
    const std::string decoded = sgf::decode({std::string(text)});
    const auto games = sgf::find_games(decoded);
    if (games.empty()) return Likelihood::no;
    const sgf::Node root = sgf::root_of(games.front());
    // Another game's reader may know it better; if none does, this one says what it is.
    if (root.has("GM"))
        return parse_int(trim(root.value("GM"))) == 1 ? Likelihood::certain : Likelihood::possible;
    return games.front().find(';') == std::string_view::npos ? Likelihood::possible : Likelihood::likely;
}

Result<std::unique_ptr<Collection>> open_sgf(Source source) {
    auto collection = sgf::open_collection(std::move(source), read_sgf_game, sgf::read_game_info);
    if (!collection) return fail("There is no SGF game in the file.");
    return collection;
}

}  // namespace

Result<Record> read_sgf_game(std::string_view game) {
    const sgf::Node root = sgf::root_of(game);
    const auto size = read_sgf_size(root);
    if (!size) return size.failure();
    Record record;
    const Rules rules = read_sgf_rules(root, record.remarks);
    SgfMoves moves(record, read_opening(game, *size, rules.handicap), rules);
    if (const auto read = sgf::read_tree(game, record, moves); !read) return read.failure();
    return record;
}

RecordFormat sgf_format() {
    return {"sgf", "sgf", recognise_sgf, open_sgf, write_sgf, true};
}

}  // namespace qiguan::go
