#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/formats/annotations.h"
#include "core/formats/pgn.h"
#include "games/xiangqi/records/piece_order.h"
#include "games/xiangqi/records/result_words.h"
#include "games/xiangqi/records/xqf.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/handicap.h"
#include "games/xiangqi/rules/move_writer.h"

namespace qiguan::xiangqi::xqf {
namespace {

char square_byte(std::optional<Square> square, int bias = 0) {
    return static_cast<char>(square ? file_of(*square) * rank_count + rank_of(*square) + bias : 0xff);
}

// Cut between characters, so as to fit.
std::string fitted_field(const std::string& text, std::size_t capacity) {
    std::u32string characters = to_code_points(text).substr(0, capacity);
    while (encode_text(to_utf8(characters), charset).size() > capacity) characters.pop_back();
    return encode_text(to_utf8(characters), charset);
}

// What is too long for its field is added to `overflow` in full.
void write_text_fields(std::string& header, const Record& record, std::string& overflow) {
    Facts tags = record.other_tags;
    Facts titled = tags;
    // The reader takes the title for the event, where there is none.
    if (record.format != "xqf" || pgn::take_tag(titled, "Title") != record.event)
        tags.emplace_back("Event", record.event);
    tags.insert(tags.end(), {{"Date", record.date},
                             {"Red", record.players[Seat::first]},
                             {"Black", record.players[Seat::second]}});
    for (const TextField& field : text_fields) {
        const std::string text = printable(pgn::take_tag(tags, field.tag));
        const std::string bytes = fitted_field(text, field.capacity);
        header[field.at] = static_cast<char>(bytes.size());
        header.replace(field.at + 1, bytes.size(), bytes);
        if (bytes != encode_text(text, charset))
            append_comment(overflow, std::string(field.tag) + ": " + text);
    }
}

void write_node(std::string& bytes, const MoveTree::Node& node, const std::string& comment) {
    const auto move = read_iccs(node.action);
    bytes += move ? square_byte(move->from, origin_bias) : static_cast<char>(origin_bias);
    bytes += move ? square_byte(move->to, target_bias) : static_cast<char>(target_bias);
    bytes += static_cast<char>((node.first_child == MoveTree::none ? 0 : 0xf0) |
                               (node.next_sibling == MoveTree::none ? 0 : 0x0f));
    bytes += move ? '\0' : '\xff';

    std::string lines;
    for (const char letter : pgn::escape_comment(comment, ""))
        lines += letter == '\n' ? "\r\n" : std::string(1, letter);
    const std::string text = encode_text(lines, charset);
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(text.size() >> shift & 0xff);
    bytes += text;
}

}  // namespace

int usual_type(const Position& start) {
    constexpr int ending = 3;
    return write_fen(start) == start_fen ? 0 : ending;
}

Result<std::string> write(const Record& record) {
    const auto start = start_of(record.setup);
    if (!start) return start.failure();
    const MoveTree& tree = record.tree;
    std::string bytes = "XQ" + std::string(header_bytes - 2, '\0');
    bytes[version_at] = oldest_version;

    // Each side's pieces are listed from its own right.
    PieceSquares places = squares_of(*start);
    for (std::size_t slot = 0; slot < places.size(); ++slot)
        for (std::size_t later = slot + 1; later < places.size(); ++later) {
            const auto [role, side] = piece_in_slot(slot);
            if (piece_in_slot(later).role == role && piece_in_slot(later).side == side && places[slot] &&
                places[later] &&
                file_number(side, file_of(*places[later])) < file_number(side, file_of(*places[slot])))
                std::swap(places[slot], places[later]);
        }
    for (std::size_t slot = 0; slot < places.size(); ++slot)
        bytes[places_at + slot] = square_byte(places[slot]);

    bytes[first_mover_at] = start->turn() == black ? 1 : 0;
    for (char number = 1; !result_numbered(number).empty(); ++number)
        if (result_numbered(number) == result_of(record).pgn) bytes[result_at] = number;
    const Property* type = find_property(tree[MoveTree::root].properties, type_property);
    bytes[type_at] =
        static_cast<char>(type ? parse_int(type->values.front()).value_or(0) : usual_type(*start));

    std::string first_comment;
    write_text_fields(bytes, record, first_comment);
    append_comment(first_comment, comment_with_marks(tree[MoveTree::root], true));
    write_node(bytes, tree[MoveTree::root], first_comment);
    for (MoveTree::Id id = tree.next_below(MoveTree::root); id != MoveTree::none; id = tree.next_below(id))
        write_node(bytes, tree[id], comment_with_marks(tree[id], true));
    return bytes;
}

}  // namespace qiguan::xiangqi::xqf
