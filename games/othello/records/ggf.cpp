#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/annotations.h"
#include "core/formats/dates.h"
#include "core/formats/sgf.h"
#include "games/othello/records/builder.h"
#include "games/othello/records/formats.h"
#include "games/othello/records/margin.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

// Every other tag is written back as it was read.
constexpr std::array<std::string_view, 10> interpreted_tags{"GM", "PC", "DT", "PB", "PW",
                                                            "RE", "BO", "CO", "B",  "W"};
// What follows a move's square: its evaluation and its time, each after a slash. A pass has no node, so the
// move before it keeps the whole tag.
constexpr std::string_view ggf_suffix = "ggf-suffix";
constexpr std::string_view ggf_pass = "ggf-pass";

// Far more than the sixty moves of a game need.
constexpr std::size_t most_tags = 10'000;

// GGF looks like SGF with a single node, but a tag may repeat and their order is the order of play.
struct GgfGame {
    Facts tags;
    bool complete = false;
    bool too_long = false;  // it has more than `most_tags`, and the rest were passed over

    std::string tag(std::string_view name) const {
        const auto found = std::ranges::find(tags, name, &Facts::value_type::first);
        return found == tags.end() ? "" : found->second;
    }
};

// Takes "NAME[value]NAME[value]...;)" off the front of the text.
GgfGame take_game(std::string_view& text) {
    GgfGame game;
    for (;;) {
        const std::size_t mark = text.find_first_of("[()");
        game.complete = mark != std::string_view::npos && text[mark] == ')';
        if (mark == std::string_view::npos || text[mark] != '[') {
            text.remove_prefix(std::min(mark, text.size()));
            return game;
        }
        std::string value;
        std::size_t at = mark + 1;
        for (; at < text.size() && text[at] != ']'; ++at) {
            if (text[at] == '\\' && at + 1 < text.size() && (text[at + 1] == ']' || text[at + 1] == '\\'))
                ++at;
            if (text[at] != '\r') value += text[at];
        }
        const std::string_view before = trim(text.substr(0, mark));
        game.too_long = game.tags.size() == most_tags;
        if (at < text.size() && !game.too_long)
            game.tags.emplace_back(to_upper(before.substr(before.find_last_of("; \t\r\n") + 1)),
                                   std::move(value));
        text.remove_prefix(std::min(at + 1, text.size()));
    }
}

std::vector<std::string_view> find_ggf_games(std::string_view text) {
    std::vector<std::string_view> games;
    for (auto at = text.find("(;"); at != text.npos && games.size() <= limits::collection_games;
         at = text.find("(;")) {
        const char* begin = text.data() + at;
        text.remove_prefix(at + 2);
        const GgfGame game = take_game(text);
        const std::string name = to_lower(trim(game.tag("GM")));
        if (name == "othello" || name == "reversi")
            games.emplace_back(begin, text.data() + (game.complete ? 1 : 0));
    }
    return games;
}

Result<Position> ggf_start(const GgfGame& game) {
    const std::string type = to_lower(game.tag("TY"));
    if (type.find('a') != std::string::npos)
        return fail("This is Anti-Othello, where the fewest discs win. It is not supported.");
    const std::string board = game.tag("BO");
    const auto [size, squares] = split_first_word(board);
    if (!board.empty() && size != "8") return unsupported_board(size);
    return parse_position(squares);
}

GgfGame ggf_game(std::string_view text) {
    text.remove_prefix(2);
    return take_game(text);
}

std::string ggf_title(std::string_view text) {
    const GgfGame game = ggf_game(text);
    return record_title({game.tag("PB"), game.tag("PW")}, game.tag("RE"), game.tag("PC"),
                        iso_date(game.tag("DT")));
}

Result<Record> read_ggf_game(std::string_view text) {
    const GgfGame game = ggf_game(text);
    if (game.too_long) return fail("The game has more than {0} tags.", most_tags);
    const auto start = ggf_start(game);
    if (!start) return start.failure();
    Record record{.players = {game.tag("PB"), game.tag("PW")},
                  .result = game.tag("RE"),
                  .event = game.tag("PC"),
                  .date = game.tag("DT"),
                  .format = "ggf"};
    Recorder recorder(record, *start);
    for (const auto& [name, value] : game.tags) {
        if (name == "B" || name == "W") {
            const std::string move = value.substr(0, value.find('/'));
            recorder.play(move, name == "B" ? Color::first : Color::second);
            if (move.size() < value.size())
                recorder.add_property(is_pass(move)
                                          ? Property{std::string(ggf_pass), {value}}
                                          : Property{std::string(ggf_suffix), {value.substr(move.size())}});
        }
        if (name == "CO") recorder.comment(value);
        const bool is_plain =
            !name.empty() && name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") == name.npos;
        if (is_plain && std::ranges::count(interpreted_tags, name) == 0 && !(name == "TY" && value == "8"))
            record.other_tags.emplace_back(name, value);
    }
    if (parse_decimal(game.tag("KM")).value_or(0) != 0)
        record.remark(msg("The recorded result includes a komi of {0} discs.", game.tag("KM")));
    if (!game.complete) record.remark(msg("othello|The file ends in the middle of this game."));
    return record;
}

Likelihood recognise_ggf(std::string_view /*bytes*/, std::string_view text) {
    return find_ggf_games(sgf::decode({.bytes = std::string(text), .encoding = "UTF-8"})).empty()
               ? Likelihood::no
               : Likelihood::certain;
}

Result<std::unique_ptr<Collection>> open_ggf(Source source) {
    auto games = text_collection(sgf::decode(std::move(source)), {find_ggf_games, ggf_title, read_ggf_game});
    if (games->size() == 0) return fail("The file has no Othello moves.");
    return games;
}

std::string ggf_tag(std::string_view name, std::string_view value) {
    if (value.empty()) return "";
    std::string tag = std::string(name) + '[';
    for (const char letter : value) {
        if (letter == ']' || letter == '\\') tag += '\\';
        tag += static_cast<unsigned char>(letter) < ' ' && letter != '\n' ? ' ' : letter;
    }
    return tag + ']';
}

std::string ggf_board(const Position& start) {
    const std::string squares = position_text(start);
    std::string board = "8";
    for (int row = 0; row < board_side; ++row) board += ' ' + squares.substr(row * board_side, board_side);
    board += squares.substr(square_count);
    std::ranges::replace(board, 'X', '*');
    return board;
}

std::string ggf_result(const Record& record) {
    if (record.format == "ggf" && !record.result.empty()) return record.result;
    if (parse_decimal(record.result.substr(0, record.result.find(':')))) return record.result;
    const auto margin = margin_of(record);
    if (!margin) return "";
    return fmt::format("{:+.3f}{}", margin->discs, margin->resigned ? ":r" : margin->timed_out ? ":t" : "");
}

std::string kept_text(const MoveTree::Node& node, std::string_view name, const char* fallback) {
    const Property* kept = find_property(node.properties, name);
    return kept ? kept->values.front() : fallback;
}

Result<std::string> write_ggf(const Record& record) {
    const auto start = parse_position(record.setup.position);
    if (!start) return start.failure();
    if (const auto plain = check_no_set_up(record.tree, true); !plain) return plain.failure();
    const MoveTree tree = moves_only(record.tree);
    std::string text = "(;GM[Othello]" + ggf_tag("PC", record.event) + ggf_tag("DT", record.date) +
                       ggf_tag("PB", record.players[Seat::first]) +
                       ggf_tag("PW", record.players[Seat::second]);
    const Facts tags = record.format == "ggf" ? record.other_tags : Facts();
    for (const auto& [name, value] : tags) text += ggf_tag(name, value);
    if (std::ranges::count(tags, "TY", &Facts::value_type::first) == 0) text += "TY[8]";
    text += ggf_tag("RE", ggf_result(record)) + ggf_tag("BO", ggf_board(*start)) +
            ggf_tag("CO", tree[MoveTree::root].comment);

    const PerColor<std::string_view> colours{"B", "W"};
    Color turn = start->turn;
    for (const MoveTree::Id id : tree.path_to(tree.line_end())) {
        const MoveTree::Node& move = tree[id];
        if (color_of(move.seat) != turn)
            text += ggf_tag(colours[turn], kept_text(tree[move.parent], ggf_pass, "PA"));
        text += ggf_tag(colours[color_of(move.seat)], move.action + kept_text(move, ggf_suffix, "")) +
                ggf_tag("CO", move.comment);
        turn = other(color_of(move.seat));
    }
    return text + ";)\n";
}

}  // namespace

Facts read_ggf_tags(std::string_view text) {
    text.remove_prefix(std::min(text.find(';'), text.size()));
    return take_game(text).tags;
}

RecordFormat ggf_format() {
    return {"ggf", "ggf", recognise_ggf, open_ggf, write_ggf};
}

}  // namespace qiguan::othello
