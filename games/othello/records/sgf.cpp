#include "core/formats/sgf.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/base/version.h"
#include "games/othello/records/builder.h"
#include "games/othello/records/formats.h"
#include "games/othello/records/margin.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

using Step = sgf::Reader::Step;

constexpr std::string_view othello_number = "2";
constexpr PerColor<std::string_view> move_properties{"B", "W"};
constexpr PerColor<std::string_view> disc_properties{"AB", "AW"};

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
                discs[color] = property.name == disc_properties[color] ? discs[color] | *squares
                                                                       : discs[color] & ~*squares;
        }
        if (!node.has("B") && !node.has("W")) continue;
        if (!turn) turn = node.has("B") ? Color::first : Color::second;
        break;
    }
    if (!discs.first && !discs.second) discs = {first_board.own, first_board.enemy};
    return position_of(discs, turn.value_or(Color::first));
}

Record sgf_heading(const sgf::Node& root) {
    const auto known = [&](std::string_view name) {
        const std::string_view value = trim(root.value(name));
        return std::string(value == "?" ? "" : value);
    };
    return {.players = {known("PB"), known("PW")},
            .result = known("RE"),
            .event = known("EV"),
            .date = known("DT")};
}

Result<Record> read_sgf_game(std::string_view game) {
    const sgf::Node root = sgf::root_of(game);
    if (root.has("SZ") && parse_int(trim(root.value("SZ"))) != board_side)
        return unsupported_board(root.value("SZ"));
    const auto start = sgf_start(game);
    if (!start) return start.failure();

    Record record = sgf_heading(root);
    std::vector<Recorder> lines{Recorder(record, *start)};
    bool past_main_line = false;
    sgf::Reader reader(game);
    for (auto step = reader.next(); !step || *step != Step::end; step = reader.next()) {
        if (!step) {
            if (record.fault.empty()) record.fault = step.error();
            return record;
        }
        if (*step == Step::open) lines.push_back(past_main_line ? lines.back().variation() : lines.back());
        if (*step == Step::close) {
            lines.pop_back();
            past_main_line = true;
        }
        if (*step != Step::node) continue;
        // Edax puts the first move in the root, and so a node may hold more than one.
        for (const sgf::Property& property : reader.node().properties)
            for (const Color color : both_colors)
                if (property.name == move_properties[color])
                    lines.back().play(usual_spelling(property.values.front()), color);
        lines.back().comment(reader.node().value("C"));
    }
    if (reader.is_cut_short())
        record.remarks.push_back(msg("othello|The file ends in the middle of this game."));
    return record;
}

class SgfGames final : public Collection {
public:
    explicit SgfGames(std::string text) : text_(std::move(text)), games_(sgf::find_games(text_)) {}

    std::size_t size() const override { return games_.size(); }
    Result<Record> read(std::size_t index) const override { return read_sgf_game(games_[index]); }
    std::string title(std::size_t index) const override {
        const Record record = sgf_heading(sgf::root_of(games_[index]));
        return record_title(record.players, record.result, record.event, record.date);
    }

private:
    std::string text_;
    std::vector<std::string_view> games_;
};

Likelihood recognise_sgf(std::string_view /*bytes*/, std::string_view text) {
    const std::string decoded = sgf::decode({std::string(text)});
    const auto games = sgf::find_games(decoded);
    const bool othello = !games.empty() && trim(sgf::root_of(games.front()).value("GM")) == othello_number;
    return othello ? Likelihood::certain : Likelihood::no;
}

Result<std::unique_ptr<Collection>> open_sgf(Source source) {
    auto games = std::make_unique<SgfGames>(sgf::decode(std::move(source)));
    if (games->size() == 0) return fail("The file has no Othello moves.");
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

std::string optional_property(std::string_view name, std::string_view value) {
    return value.empty() ? "" : sgf::property(name, value);
}

std::string sgf_moves(const MoveTree& tree) {
    std::string text;
    // `none` stands for the bracket that closes a variation.
    for (std::vector<MoveTree::Id> waiting{MoveTree::root}; !waiting.empty();) {
        const MoveTree::Id id = waiting.back();
        waiting.pop_back();
        if (id == MoveTree::none) {
            text += ')';
            continue;
        }
        const MoveTree::Node& node = tree[id];
        if (id != MoveTree::root) {
            if (tree[node.parent].first_child != tree[node.parent].last_child) {
                text += "\n(";
                waiting.push_back(MoveTree::none);
            }
            text += ';' + sgf::property(move_properties[color_of(node.seat)], node.action);
        }
        text += optional_property("C", node.comment);
        const std::vector<MoveTree::Id> children = tree.children(id);
        waiting.insert(waiting.end(), children.rbegin(), children.rend());
    }
    return text;
}

Result<std::string> write_sgf(const Record& record) {
    const auto start = parse_position(record.setup.position);
    if (!start) return start.failure();
    std::string text =
        fmt::format("(;FF[4]GM[{}]CA[UTF-8]AP[{}:{}]SZ[8]\n", othello_number, program_name, program_version);
    text += optional_property("EV", record.event) + optional_property("DT", record.date) +
            optional_property("PB", record.players[Seat::first]) +
            optional_property("PW", record.players[Seat::second]) +
            optional_property("RE", sgf_result(record));
    for (const Color color : both_colors) {
        if (start->discs(color)) text += disc_properties[color];
        for (const Square square : Each{start->discs(color)}) text += '[' + square_name(square) + ']';
    }
    return text + sgf::property("PL", move_properties[start->turn]) + '\n' + sgf_moves(record.tree) + ")\n";
}

}  // namespace

RecordFormat sgf_format() {
    return {"sgf", "sgf", recognise_sgf, open_sgf, write_sgf, true};
}

}  // namespace qiguan::othello
