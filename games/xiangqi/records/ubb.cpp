#include "games/xiangqi/records/ubb.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/pgn.h"
#include "games/xiangqi/records/builder.h"
#include "games/xiangqi/records/formats.h"
#include "games/xiangqi/records/piece_order.h"
#include "games/xiangqi/records/result_words.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/move_writer.h"

namespace qiguan::xiangqi {
namespace {

struct UbbTag {
    std::string name;  // in lower case: "_red", "iframe", or empty for [DhtmlXQ] itself
    bool closes = false;
    std::size_t begin = 0;
    std::size_t end = 0;
};

// In any letter case, and in full-width characters too.
std::optional<UbbTag> next_ubb_tag(std::string_view text, std::size_t from) {
    constexpr std::string_view prefix = "dhtmlxq";
    constexpr std::size_t longest_tag = 160;
    const auto length_of = [&](std::size_t at, char narrow, std::string_view wide) {
        return text[at] == narrow                                         ? 1
               : text[at] == wide[0] && text.substr(at).starts_with(wide) ? wide.size()
                                                                          : 0;
    };
    std::size_t begin = std::string_view::npos;
    for (std::size_t at = from; at < text.size(); ++at) {
        if (length_of(at, '[', "［") > 0) begin = at;
        const std::size_t bracket = length_of(at, ']', "］");
        if (bracket == 0 || begin > at || at - begin > longest_tag || at - begin <= prefix.size()) continue;
        const std::string inside = to_lower(fold_width(text.substr(begin, at - begin))).substr(1);
        const bool closes = inside.starts_with('/');
        if (const std::string_view name = std::string_view(inside).substr(closes ? 1 : 0);
            name.starts_with(prefix))
            return UbbTag{std::string(name.substr(prefix.size())), closes, begin, at + bracket};
        begin = std::string_view::npos;
    }
    return std::nullopt;
}

// A game runs from its [DhtmlXQ] to its [/DhtmlXQ], where it has them.
std::vector<std::string_view> split_ubb(std::string_view text) {
    std::vector<std::string_view> games;
    constexpr std::size_t unset = std::string_view::npos;
    std::size_t opening = unset;
    std::size_t begin = unset;
    for (auto tag = next_ubb_tag(text, 0); tag && games.size() <= limits::collection_games;
         tag = next_ubb_tag(text, tag->end)) {
        if (tag->name.starts_with('_')) {
            begin = std::min({begin, opening, tag->begin});
            continue;
        }
        if (begin != unset)
            games.push_back(text.substr(begin, (tag->closes ? tag->end : tag->begin) - begin));
        begin = unset;
        opening = tag->closes ? unset : tag->begin;
    }
    if (begin != unset) games.push_back(text.substr(begin));
    return games;
}

using UbbFields = std::vector<std::pair<std::string, std::string_view>>;

// A value ends at the next tag of any name, because real files misspell the closing ones.
UbbFields read_ubb_fields(std::string_view game) {
    UbbFields fields;
    for (auto tag = next_ubb_tag(game, 0); tag;) {
        auto next = next_ubb_tag(game, tag->end);
        if (!tag->closes && tag->name.starts_with('_'))
            fields.emplace_back(tag->name.substr(1),
                                game.substr(tag->end, (next ? next->begin : game.size()) - tag->end));
        tag = std::move(next);
    }
    return fields;
}

std::string_view ubb_field(const UbbFields& fields, std::string_view name) {
    const auto found = std::ranges::find(fields, name, &UbbFields::value_type::first);
    return found == fields.end() ? "" : found->second;
}

std::string ubb_text(std::string_view value) {
    std::string text;
    for (auto at = value.find(ubb_line_break); at != std::string_view::npos;
         at = value.find(ubb_line_break)) {
        text.append(value.substr(0, at)) += '\n';
        value.remove_prefix(at + ubb_line_break.size());
    }
    return pgn::unescape_comment(text.append(value));
}

// A forum may have wrapped the line.
std::string ubb_digits(std::string_view value) {
    std::string digits = fold_width(value);
    std::erase_if(digits, [](char character) { return static_cast<unsigned char>(character) <= ' '; });
    return digits;
}

std::optional<Square> ubb_square(std::string_view digits) {
    if (digits.size() < 2 || !on_board(digits[0] - '0', '9' - digits[1])) return std::nullopt;
    return square_at(digits[0] - '0', '9' - digits[1]);
}

// The moves of a game, gathered line by line.
class UbbTree {
public:
    Result<void> add_line(int number, int parent, int first_ply, std::string_view value) {
        const auto after = node_at(parent, first_ply - 1);
        if (!after || lines_.contains(number)) {
            if (!orphan_line) orphan_line = number;
            return {};
        }
        Branch& branch = lines_[number] = {first_ply - 1, {*after}};
        const std::string digits = ubb_digits(value);
        if (digits.size() / 4 > limits::tree_moves)
            return fail("The game has more than {0} moves.", limits::tree_moves);
        for (std::size_t at = 0; at < digits.size(); at += 4) {
            const std::string_view move = std::string_view(digits).substr(at, 4);
            const auto from = ubb_square(move);
            const auto to = from ? ubb_square(move.substr(2)) : std::nullopt;
            const auto id = tree.add(branch.nodes.back(), seat_of(red),
                                     to ? write_iccs({*from, *to}) : std::string(move));
            if (!id) return id.failure();
            branch.nodes.push_back(*id);
        }
        return {};
    }

    std::optional<MoveTree::Id> node_at(int line, int ply) const {
        if (ply == 0) return MoveTree::root;
        const auto found = lines_.find(line);
        if (found == lines_.end()) return std::nullopt;
        const auto& [fork_ply, nodes] = found->second;
        if (ply < fork_ply || ply - fork_ply >= std::ssize(nodes)) return std::nullopt;
        return nodes[ply - fork_ply];
    }

    MoveTree tree;
    std::optional<int> orphan_line;  // the first that forks from a move that the game does not have

private:
    struct Branch {
        int fork_ply;
        std::vector<MoveTree::Id> nodes;  // from the last one that it shares with its parent
    };

    std::map<int, Branch> lines_;
};

// The numbers in a field's name after its prefix; none if it is another field.
std::vector<int> numbers_after(std::string_view name, std::string_view prefix) {
    std::vector<int> numbers;
    if (!name.starts_with(prefix)) return {};
    for (const std::string_view part : split(name.substr(prefix.size()), '_')) {
        numbers.push_back(parse_int(part).value_or(-1));
        if (numbers.back() < 0) return {};
    }
    return numbers;
}

Result<MoveTree> read_ubb_tree(const UbbFields& fields, Record& record) {
    UbbTree lines;
    if (const auto added = lines.add_line(0, 0, 1, ubb_field(fields, "movelist")); !added)
        return added.failure();

    // A line's number is higher than its parent's, in whatever order the file lists them.
    std::multimap<int, std::pair<std::vector<int>, std::string_view>> variations;
    for (const auto& [name, value] : fields)
        if (const auto numbers = numbers_after(name, "move_"); numbers.size() == 3)
            variations.insert({numbers[2], {numbers, value}});
    for (const auto& [number, variation] : variations)
        if (const auto added =
                lines.add_line(number, variation.first[0], variation.first[1], variation.second);
            !added)
            return added.failure();

    for (const auto& [name, value] : fields) {
        const auto numbers = numbers_after(name, "comment");
        if (numbers.empty()) continue;
        if (const auto id = lines.node_at(numbers.size() > 1 ? numbers.front() : 0, numbers.back()))
            lines.tree.comment(*id) = ubb_text(value);
    }
    if (lines.orphan_line) record.omit(msg("Variation {0} has no place in the game.", *lines.orphan_line));
    return std::move(lines.tree);
}

Result<Position> ubb_start(const UbbFields& fields, const MoveTree& written) {
    if (const std::string_view fen = trim(ubb_field(fields, "fen")); !fen.empty()) return read_fen(fen);
    const std::string digits = ubb_digits(ubb_field(fields, "binit"));
    if (digits.empty()) return with_first_mover(*read_fen(start_fen), written);

    PieceSquares places;
    if (digits.size() != 2 * places.size() || digits.find_first_not_of("0123456789") != std::string::npos)
        return fail("The starting position (binit) must be 64 digits.");
    for (std::size_t index = 0; index < places.size(); ++index)
        places[index] = ubb_square(digits.substr(2 * index, 2));
    const auto board = board_of(places);
    return board ? with_first_mover(*board, written) : board;
}

Record ubb_header_record(const UbbFields& fields) {
    const auto text = [&](std::string_view name) { return ubb_text(ubb_field(fields, name)); };
    // Some sites put the team into `red`, and the bare name into `redname`.
    const auto player = [&](const std::string& side) {
        return text(side).empty() ? text(side + "name") : text(side);
    };
    Record record{.players = {player("red"), player("black")},
                  .result = text("result"),
                  .event = text("event"),
                  .date = text("date")};
    record.format = "ubb";
    constexpr std::size_t most_tags = 1000;
    for (const auto& [name, written] : fields) {
        if (is_ubb_own_field(name) || record.other_tags.size() == most_tags) continue;
        const auto* known = std::ranges::find_if(
            ubb_other_fields, [&name = name](const auto& one) { return one.first == name; });
        if (std::string value = ubb_text(written); !value.empty())
            record.other_tags.emplace_back(
                known == ubb_other_fields.end() ? std::string_view(name) : known->second, std::move(value));
    }
    return record;
}

std::string ubb_title(std::string_view game) {
    Record record = ubb_header_record(read_ubb_fields(game));
    return record_title(record.players, record.result, record.event, record.date,
                        pgn::take_tag(record.other_tags, "Title"));
}

Result<Record> read_ubb_game(std::string_view game) {
    const UbbFields fields = read_ubb_fields(game);
    Record record = ubb_header_record(fields);
    const auto written = read_ubb_tree(fields, record);
    if (!written) return written.failure();
    const auto start = ubb_start(fields, *written);
    if (!start) return start.failure();
    replay_into(record, *start, *written);
    return record;
}

Likelihood recognise_ubb(std::string_view /*bytes*/, std::string_view text) {
    return split_ubb(text).empty() ? Likelihood::no : Likelihood::certain;
}

Result<std::unique_ptr<Collection>> open_ubb(Source source) {
    auto games = text_collection(source.take_text(), {split_ubb, ubb_title, read_ubb_game});
    if (games->size() == 0) return fail("The file holds no Xiangqi game.");
    return games;
}

}  // namespace

bool is_ubb_own_field(std::string_view name) {
    constexpr std::array<std::string_view, 11> names{
        "ver", "init", "event", "date", "red", "black", "result", "binit", "fen", "movelist", "generator"};
    return std::ranges::count(names, name) > 0 || name.starts_with("move_") ||
           !numbers_after(name, "comment").empty();
}

RecordFormat ubb_format() {
    return {"ubb", "ubb", recognise_ubb, open_ubb, write_ubb, true};
}

}  // namespace qiguan::xiangqi
