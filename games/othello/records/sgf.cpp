#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "core/formats/lines.h"
#include "core/formats/sgf_record.h"
#include "games/othello/records/builder.h"
#include "games/othello/records/formats.h"
#include "games/othello/records/margin.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

constexpr std::string_view othello_number = "2";

// Edax writes "f5" and "PA"; programs that grew out of Go write "fe" and nothing.
std::string usual_spelling(std::string_view value) {
    std::string text = to_lower(trim(fold_width(value.substr(0, limits::field_bytes))));
    if (text.empty() || text == "tt") return "pass";
    if (text.size() == 2 && !is_pass(text) && text[1] >= 'a' && text[1] <= 'h') text[1] += '1' - 'a';
    return text;
}

// Each value is a square, or two corners of a rectangle with a colon between them.
Result<Bitboard> squares_of(const Property& property) {
    Bitboard squares = 0;
    for (const std::string& value : property.values) {
        if (trim(value).empty()) continue;
        std::string_view second = value;
        const auto first = read_square(usual_spelling(take_field(second, ':')));
        const auto last = second.empty() ? first : read_square(usual_spelling(second));
        if (!first || !last) return first ? last.failure() : first.failure();
        const auto [top, bottom] = std::minmax({row_of(*first), row_of(*last)});
        const auto [left, right] = std::minmax({column_of(*first), column_of(*last)});
        for (int row = top; row <= bottom; ++row)
            for (int column = left; column <= right; ++column) squares |= bit(square_at(column, row));
    }
    return squares;
}

// Applies a node's AB, AW, AE and PL.
Result<void> set_up_discs(const sgf::Node& node, PerColor<Bitboard>& discs, std::optional<Color>& turn) {
    for (const Property& property : node.properties) {
        if (!sgf::is_setup(property)) continue;
        if (property.name == "PL") {
            const std::string value = to_upper(trim(property.values.front()));
            turn = value == "W" || value == "2" ? Color::second : Color::first;
            continue;
        }
        const auto squares = squares_of(property);
        if (!squares) return squares.failure();
        for (const Color color : both_colors)
            discs[color] = property.name == sgf::setup_properties[color] ? discs[color] | *squares
                                                                         : discs[color] & ~*squares;
    }
    return {};
}

struct SgfStart {
    Position position;
    std::size_t nodes = 0;  // how many of the first nodes make it
};

// From the nodes before the first move or variation. A game that sets up no disc has the usual start.
Result<SgfStart> sgf_start(std::string_view game) {
    PerColor<Bitboard> discs;
    std::optional<Color> turn;
    SgfStart start;
    std::size_t nodes = 0;
    sgf::Reader reader(game);
    using Step = sgf::Reader::Step;
    for (auto step = reader.next(); step && (*step == Step::open || *step == Step::node);
         step = reader.next()) {
        if (*step == Step::open) continue;
        const sgf::Node& node = reader.node();
        ++nodes;
        if (reader.depth() == 1 && std::ranges::any_of(node.properties, sgf::is_setup)) {
            if (const auto read = set_up_discs(node, discs, turn); !read) return read.failure();
            start.nodes = nodes;
        }
        if (!node.has("B") && !node.has("W")) continue;
        if (!turn) turn = node.has("B") ? Color::first : Color::second;
        break;
    }
    if (!discs.first && !discs.second) discs = {first_board.own, first_board.enemy};
    start.position = position_of(discs, turn.value_or(Color::first));
    return start;
}

class SgfMoves final : public sgf::MoveReader {
public:
    SgfMoves(Record& record, const SgfStart& start)
        : lines_{Recorder(record, start.position)}, start_nodes_(start.nodes) {}

    // A pass is no event, and a set-up's event does not say which discs it changed, so their properties stay.
    Result<void> read_node(sgf::Node& node, MoveTree::Id last, bool /*on_main_line*/) override {
        Recorder& line = lines_.back();
        line.continue_after(last);
        const bool has_set_up = std::ranges::any_of(node.properties, sgf::is_setup);
        const bool is_start = nodes_read_++ < start_nodes_;
        if (has_set_up && !is_start)
            if (auto read = read_set_up(node, line); !read) return read;
        const MoveTree::Id before = line.node();
        // Edax puts the first move in the root, and so a node may hold more than one.
        for (const Property& property : node.properties)
            if (const auto mover = sgf::side_of(property, sgf::move_properties))
                if (auto played = line.play_or_refuse(usual_spelling(property.values.front()), mover);
                    !played)
                    return played;
        const bool has_moved = line.node() != before;
        std::erase_if(node.properties, [&](const Property& property) {
            if (sgf::is_setup(property)) return is_start || has_moved;
            return (is_start || has_moved) && sgf::side_of(property, sgf::move_properties);
        });
        return {};
    }

    void begin_variation() override { lines_.push_back(lines_.back()); }
    void end_variation() override { lines_.pop_back(); }

private:
    static Result<void> read_set_up(const sgf::Node& node, Recorder& line) {
        const Position& now = line.position();
        PerColor<Bitboard> discs{now.discs(Color::first), now.discs(Color::second)};
        std::optional<Color> turn;
        if (auto read = set_up_discs(node, discs, turn); !read) return read;
        if (!discs.first && !discs.second) return fail("The position has no discs.");
        line.set_up(position_of(discs, turn.value_or(now.turn)));
        return {};
    }

    std::vector<Recorder> lines_;
    std::size_t start_nodes_;
    std::size_t nodes_read_ = 0;
};

Result<Record> read_sgf_game(std::string_view game) {
    const sgf::Node root = sgf::root_of(game);
    if (root.has("SZ") && parse_int(trim(root.value("SZ"))) != board_side)
        return unsupported_board(root.value("SZ"));
    const auto start = sgf_start(game);
    if (!start) return start.failure();

    Record record;
    SgfMoves moves(record, *start);
    if (const auto read = sgf::read_tree(game, start->nodes, record, moves); !read) return read.failure();
    for (std::string* field : {&record.players[Seat::first], &record.players[Seat::second], &record.result,
                               &record.event, &record.date})
        if (*field == "?") field->clear();
    return record;
}

Likelihood recognise_sgf(std::string_view /*bytes*/, std::string_view text) {
    const std::string decoded = sgf::decode({.bytes = std::string(text), .encoding = "UTF-8"});
    const auto games = sgf::find_games(decoded);
    const bool othello = !games.empty() && trim(sgf::root_of(games.front()).value("GM")) == othello_number;
    return othello ? Likelihood::certain : Likelihood::no;
}

Result<std::unique_ptr<Collection>> open_sgf(Source source) {
    auto games = sgf::open_collection(std::move(source), read_sgf_game);
    if (!games) return fail("The file has no Othello moves.");
    return games;
}

std::string sgf_result(const Record& record) {
    const auto margin = margin_of(record);
    if (!margin || margin->discs == 0) return margin ? "0" : "";
    const std::string by = margin->resigned    ? "R"
                           : margin->timed_out ? "T"
                                               : fmt::format("{:g}", std::abs(margin->discs));
    return (margin->discs > 0 ? "B+" : "W+") + by;
}

std::string discs_text(const Position& position, Bitboard emptied) {
    std::string text;
    for (const auto& [name, squares] : {std::pair{"AB", position.discs(Color::first)},
                                        {"AW", position.discs(Color::second)},
                                        {"AE", emptied}}) {
        if (squares) text += name;
        for (const Square square : Each{squares}) text += '[' + square_name(square) + ']';
    }
    return text + sgf::property("PL", sgf::move_properties[position.turn]);
}

Result<std::string> write_sgf(const Record& record) {
    const auto start = parse_position(record.setup.position);
    if (!start) return start.failure();
    std::string text =
        fmt::format("FF[4]GM[{}]CA[UTF-8]AP[{}:{}]SZ[8]\n", othello_number, program_name, program_version);
    const bool has_own_result = record.format == sgf::format_id && !record.result.empty();
    text += sgf::game_information(record, has_own_result ? record.result : sgf_result(record)) +
            sgf::properties_text(record.tree[MoveTree::root].properties) + discs_text(*start, 0) + '\n';
    return sgf::write_tree(text, record.tree, [](const MoveTree::Node& node) {
        const auto set_up = position_set_up(node.action);
        if (!set_up) return sgf::property(sgf::move_properties[color_of(node.seat)], node.action);
        return std::ranges::any_of(node.properties, sgf::is_setup)
                   ? ""
                   : discs_text(*set_up, set_up->board.empty());
    });
}

}  // namespace

RecordFormat sgf_format() {
    return {"sgf", "sgf", recognise_sgf, open_sgf, write_sgf, true};
}

}  // namespace qiguan::othello
