

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/base/version.h"
#include "core/formats/sgf_record.h"
#include "games/othello/records/builder.h"
#include "games/othello/records/formats.h"
#include "games/othello/records/margin.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

using Step = sgf::Reader::Step;

constexpr std::string_view othello_number = "2";

// Edax writes "f5" and "PA"; programs that grew out of Go write "fe" and nothing.
std::string usual_spelling(std::string_view value) {
    std::string text = to_lower(trim(fold_width(value)));
    if (text.empty() || text == "tt") return "pass";
    if (text.size() == 2 && !is_pass(text) && text[1] >= 'a' && text[1] <= 'h') text[1] += '1' - 'a';
    return text;
}

// Each value is a square, or two corners of a rectangle with a colon between them.
Result<Bitboard> squares_of(const sgf::Property& property) {
    Bitboard squares = 0;
    for (const std::string& value : property.values) {
        if (trim(value).empty()) continue;
        const auto ends = split(value, ':');
        const auto first = read_square(usual_spelling(ends.front()));
        const auto last = read_square(usual_spelling(ends.back()));
        if (!first || !last) return first ? last.failure() : first.failure();
        const auto [top, bottom] = std::minmax({row_of(*first), row_of(*last)});
        const auto [left, right] = std::minmax({column_of(*first), column_of(*last)});
        for (int row = top; row <= bottom; ++row)
            for (int column = left; column <= right; ++column) squares |= bit(square_at(column, row));
    }
    return squares;
}

// From the nodes before the first move. A game that sets up no disc has the usual start.
Result<Position> sgf_start(std::string_view game) {
    PerColor<Bitboard> discs;
    std::optional<Color> turn;
    sgf::Reader reader(game);
    for (auto step = reader.next(); step && (*step == Step::open || *step == Step::node);
         step = reader.next()) {
        if (*step == Step::open) continue;
        const sgf::Node& node = reader.node();
        for (const sgf::Property& property : node.properties) {
            const std::string value = to_upper(trim(property.values.front()));
            if (property.name == "PL") turn = value == "W" || value == "2" ? Color::second : Color::first;
            if (property.name != "AB" && property.name != "AW" && property.name != "AE") continue;
            const auto squares = squares_of(property);
            if (!squares) return squares.failure();
            for (const Color color : both_colors)
                discs[color] = property.name == sgf::setup_properties[color] ? discs[color] | *squares
                                                                             : discs[color] & ~*squares;
        }
        if (!node.has("B") && !node.has("W")) continue;
        if (!turn) turn = node.has("B") ? Color::first : Color::second;
        break;
    }
    if (!discs.first && !discs.second) discs = {first_board.own, first_board.enemy};
    return position_of(discs, turn.value_or(Color::first));
}

void read_sgf_info(const sgf::Node& root, Record& record) {
    sgf::read_game_info(root, record);
    for (std::string* field : {&record.players[Seat::first], &record.players[Seat::second], &record.result,
                               &record.event, &record.date})
        if (*field == "?") field->clear();
}

// Each line reports its own bad move, so reading a node never fails.
class SgfMoves final : public sgf::MoveReader {
public:
    SgfMoves(Record& record, const Position& start) : lines_{Recorder(record, start)} {}

    Result<void> read_node(const sgf::Node& node, bool /*on_main_line*/) override {
        // Edax puts the first move in the root, and so a node may hold more than one.
        for (const sgf::Property& property : node.properties)
            if (const auto mover = sgf::side_of(property, sgf::move_properties))
                lines_.back().play(usual_spelling(property.values.front()), mover);
        return {};
    }

    void add_comment(std::string_view text) override { lines_.back().comment(text); }
    void begin_variation() override {
        lines_.push_back(past_main_line_ ? lines_.back().variation() : lines_.back());
    }
    void end_variation() override {
        lines_.pop_back();
        past_main_line_ = true;
    }

private:
    std::vector<Recorder> lines_;
    bool past_main_line_ = false;
};

Result<Record> read_sgf_game(std::string_view game) {
    const sgf::Node root = sgf::root_of(game);
    if (root.has("SZ") && parse_int(trim(root.value("SZ"))) != board_side)
        return unsupported_board(root.value("SZ"));
    const auto start = sgf_start(game);
    if (!start) return start.failure();

    Record record;
    read_sgf_info(root, record);
    SgfMoves moves(record, *start);
    if (const auto read = sgf::read_tree(game, record, moves); !read) return read.failure();
    return record;
}

Likelihood recognise_sgf(std::string_view /*bytes*/, std::string_view text) {
    const std::string decoded = sgf::decode({std::string(text)});
    const auto games = sgf::find_games(decoded);
    const bool othello = !games.empty() && trim(sgf::root_of(games.front()).value("GM")) == othello_number;
    return othello ? Likelihood::certain : Likelihood::no;
}

Result<std::unique_ptr<Collection>> open_sgf(Source source) {
    auto games = sgf::open_collection(std::move(source), read_sgf_game, read_sgf_info);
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

Result<std::string> write_sgf(const Record& record) {
    const auto start = parse_position(record.setup.position);
    if (!start) return start.failure();
    std::string text =
        fmt::format("FF[4]GM[{}]CA[UTF-8]AP[{}:{}]SZ[8]\n", othello_number, program_name, program_version);
    text += sgf::optional_property("EV", record.event) + sgf::optional_property("DT", record.date) +
            sgf::optional_property("PB", record.players[Seat::first]) +
            sgf::optional_property("PW", record.players[Seat::second]) +
            sgf::optional_property("RE", sgf_result(record));
    for (const Color color : both_colors) {
        if (start->discs(color)) text += sgf::setup_properties[color];
        for (const Square square : Each{start->discs(color)}) text += '[' + square_name(square) + ']';
    }
    text += sgf::property("PL", sgf::move_properties[start->turn]) + '\n';
    return sgf::write_tree(text, record.tree, [](const MoveTree::Node& node) {
        return sgf::property(sgf::move_properties[color_of(node.seat)], node.action);
    });
}

}  // namespace

RecordFormat sgf_format() {
    return {"sgf", "sgf", recognise_sgf, open_sgf, write_sgf, true};
}

}  // namespace qiguan::othello
