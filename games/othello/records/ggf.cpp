#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/formats/sgf.h"
#include "games/othello/records/builder.h"
#include "games/othello/records/formats.h"
#include "games/othello/records/margin.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

// Ratings, time controls and komi, which are written back as they were read.
constexpr std::array<std::string_view, 8> carried_tags{"RB", "RW", "TI", "TB", "TW", "KM", "KB", "KW"};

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
            if (text.substr(at).starts_with("\\]") || text.substr(at).starts_with("\\\\")) ++at;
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

// Where each game's tags begin.
std::vector<std::size_t> find_ggf_games(std::string_view text) {
    std::vector<std::size_t> starts;
    for (std::string_view rest = text; rest.find("(;") != std::string_view::npos;) {
        rest.remove_prefix(rest.find("(;") + 2);
        const std::size_t start = text.size() - rest.size();
        const std::string game = to_lower(trim(take_game(rest).tag("GM")));
        if (game == "othello" || game == "reversi") starts.push_back(start);
    }
    return starts;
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

class GgfGames final : public Collection {
public:
    explicit GgfGames(std::string text) : text_(std::move(text)), starts_(find_ggf_games(text_)) {}

    std::size_t size() const override { return starts_.size(); }

    std::string title(std::size_t index) const override {
        const GgfGame game = game_at(index);
        return record_title({game.tag("PB"), game.tag("PW")}, game.tag("RE"), game.tag("PC"), game.tag("DT"));
    }

    Result<Record> read(std::size_t index) const override {
        const GgfGame game = game_at(index);
        if (game.too_long) return fail("The game has more than {0} tags.", most_tags);
        const auto start = ggf_start(game);
        if (!start) return start.failure();
        Record record{.players = {game.tag("PB"), game.tag("PW")},
                      .result = game.tag("RE"),
                      .event = game.tag("PC"),
                      .date = game.tag("DT")};
        Recorder recorder(record, *start);
        for (const auto& [name, value] : game.tags) {
            // An evaluation and a time may follow the move, each after a slash.
            if (name == "B" || name == "W")
                recorder.play(std::string_view(value).substr(0, value.find('/')),
                              name == "B" ? Color::first : Color::second);
            if (name == "CO") recorder.comment(value);
            if (std::ranges::count(carried_tags, name) > 0) record.other_tags.emplace_back(name, value);
        }
        if (parse_decimal(game.tag("KM")).value_or(0) != 0)
            record.remarks.push_back(
                msg("The recorded result includes a komi of {0} discs.", game.tag("KM")));
        if (!game.complete)
            record.remarks.push_back(msg("othello|The file ends in the middle of this game."));
        return record;
    }

private:
    GgfGame game_at(std::size_t index) const {
        std::string_view rest = std::string_view(text_).substr(starts_[index]);
        return take_game(rest);
    }

    std::string text_;
    std::vector<std::size_t> starts_;
};

Likelihood recognise_ggf(std::string_view /*bytes*/, std::string_view text) {
    return find_ggf_games(sgf::decode({std::string(text)})).empty() ? Likelihood::no : Likelihood::certain;
}

Result<std::unique_ptr<Collection>> open_ggf(Source source) {
    auto games = std::make_unique<GgfGames>(sgf::decode(std::move(source)));
    if (games->size() == 0) return fail("The file has no Othello moves.");
    return games;
}

std::string ggf_tag(std::string_view name, std::string_view value) {
    if (value.empty()) return "";
    std::string tag = std::string(name) + '[';
    for (const std::string_view line : split(value, '\n')) {
        if (line.data() != value.data()) tag += '\n';
        for (const char letter : printable(line)) {
            if (letter == ']' || letter == '\\') tag += '\\';
            tag += letter;
        }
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
    if (parse_decimal(split(record.result, ':').front())) return record.result;
    const auto margin = margin_of(record);
    if (!margin) return "";
    return fmt::format("{:+.3f}{}", margin->discs, margin->resigned ? ":r" : margin->timed_out ? ":t" : "");
}

Result<std::string> write_ggf(const Record& record) {
    const auto start = parse_position(record.setup.position);
    if (!start) return start.failure();
    std::string text = "(;GM[Othello]" + ggf_tag("PC", record.event) + ggf_tag("DT", record.date) +
                       ggf_tag("PB", record.players[Seat::first]) +
                       ggf_tag("PW", record.players[Seat::second]);
    for (const auto& [name, value] : record.other_tags)
        if (std::ranges::count(carried_tags, name) > 0) text += ggf_tag(name, value);
    text += "TY[8]" + ggf_tag("RE", ggf_result(record)) + ggf_tag("BO", ggf_board(*start)) +
            ggf_tag("CO", record.tree[MoveTree::root].comment);

    const PerColor<std::string_view> colours{"B", "W"};
    Color turn = start->turn;
    for (const MoveTree::Id id : record.tree.path_to(record.tree.line_end())) {
        const MoveTree::Node& move = record.tree[id];
        if (color_of(move.seat) != turn) text += ggf_tag(colours[turn], "PA");
        text += ggf_tag(colours[color_of(move.seat)], move.action) + ggf_tag("CO", move.comment);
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
