// An XQF file is a header of 1,024 bytes and then the nodes of the tree, depth first. From version 11 on,
// both are scrambled with keys that the header holds.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/encoding.h"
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

constexpr int oldest_version = 10;
constexpr int first_scrambled_version = 11;
constexpr int first_rotated_version = 12;
constexpr int newest_version = 18;

// Offsets in the header.
constexpr std::size_t version_at = 0x02;
constexpr std::size_t key_mask_at = 0x03;
constexpr std::size_t fixed_key_bits_at = 0x08;
constexpr std::size_t keys_at = 0x0c;
constexpr std::size_t places_at = 0x10;
constexpr std::size_t result_at = 0x33;
constexpr std::size_t type_at = 0x40;
constexpr std::size_t header_bytes = 0x400;

// A length byte and then the text.
struct TextField {
    std::size_t at;
    std::size_t capacity;
};
constexpr TextField title_field{0x50, 63};
constexpr TextField event_field{0xd0, 63};
constexpr TextField date_field{0x110, 15};
constexpr TextField site_field{0x120, 15};
constexpr TextField red_field{0x130, 15};
constexpr TextField black_field{0x140, 15};
constexpr TextField annotator_field{0x1d0, 15};

constexpr int origin_bias = 24;
constexpr int target_bias = 32;

std::uint8_t byte_at(std::string_view bytes, std::size_t at) {
    return static_cast<std::uint8_t>(bytes[at]);
}

// The offsets that scrambling added to each kind of value. All zero in a plain file.
struct Keys {
    std::uint8_t place = 0;
    std::uint8_t origin = 0;
    std::uint8_t target = 0;
    std::uint32_t comment_length = 0;
    std::array<std::uint8_t, 32> stream{};  // to every byte after the header
};

Keys keys_of(std::string_view header) {
    Keys keys;
    if (byte_at(header, version_at) < first_scrambled_version) return keys;
    const auto key = [&](std::size_t index) -> unsigned { return byte_at(header, keys_at + index); };
    const auto scramble = [](unsigned seed, unsigned factor) {
        return static_cast<std::uint8_t>((seed * seed * 54 + 221) * factor);
    };
    keys.place = scramble(key(1), key(1));
    keys.origin = scramble(key(2), keys.place);
    keys.target = scramble(key(3), keys.origin);
    keys.comment_length = (key(0) * 256 + key(1)) % 32000 + 767;

    constexpr std::string_view stream_mask = "[(C) Copyright Mr. Dong Shiwei.]";
    for (std::size_t index = 0; index < keys.stream.size(); ++index)
        keys.stream[index] = stream_mask[index] & (byte_at(header, fixed_key_bits_at + index % 4) |
                                                   (key(index % 4) & byte_at(header, key_mask_at)));
    return keys;
}

// Ten times the file, plus the rank.
std::optional<Square> xqf_square(int scrambled) {
    const int code = scrambled & 0xff;
    if (code >= square_count) return std::nullopt;
    return square_at(code / rank_count, code % rank_count);
}

Result<Position> xqf_board(std::string_view header, const Keys& keys) {
    const bool rotated = byte_at(header, version_at) >= first_rotated_version;
    PieceSquares places;
    for (std::size_t index = 0; index < places.size(); ++index)
        places[rotated ? (keys.place + 1 + index) % places.size() : index] =
            xqf_square(byte_at(header, places_at + index) - keys.place);
    // A whole game or an opening (types 0 and 1) need not spell out the usual start.
    auto board = board_of(places);
    if (byte_at(header, type_at) < 2 && !(board && check_position(*board))) return read_fen(start_fen);
    return board;
}

struct XqfNode {
    std::string move;
    std::string_view comment;
    bool has_child = false;
    bool has_sibling = false;
};

// Empty if the body ends too soon.
std::optional<XqfNode> take_node(std::string_view& body, const Keys& keys, bool scrambled) {
    constexpr std::size_t word_bytes = 4;
    if (body.size() < word_bytes) return std::nullopt;
    const auto from = xqf_square(byte_at(body, 0) - origin_bias - keys.origin);
    const auto to = xqf_square(byte_at(body, 1) - target_bias - keys.target);
    const unsigned flags = byte_at(body, 2);
    body.remove_prefix(word_bytes);

    XqfNode node{.move = from && to ? write_iccs({*from, *to}) : "??",
                 .has_child = (flags & (scrambled ? 0x80 : 0xf0)) != 0,
                 .has_sibling = (flags & (scrambled ? 0x40 : 0x0f)) != 0};
    if (scrambled && (flags & 0x20) == 0) return node;

    if (body.size() < word_bytes) return std::nullopt;
    std::uint32_t length = 0;
    for (std::size_t index = word_bytes; index-- > 0;) length = length << 8 | byte_at(body, index);
    length -= keys.comment_length;
    body.remove_prefix(word_bytes);
    if (length > body.size()) return std::nullopt;
    node.comment = body.substr(0, length);
    body.remove_prefix(length);
    return node;
}

// The comments are left in the file's encoding.
Result<MoveTree> read_xqf_tree(std::string_view body, const Keys& keys, bool scrambled, Message& fault) {
    MoveTree tree;
    std::vector<MoveTree::Id> parents{MoveTree::none};  // of the nodes that are still to come
    while (!parents.empty()) {
        const MoveTree::Id parent = parents.back();
        parents.pop_back();
        auto node = take_node(body, keys, scrambled);
        if (!node) {
            fault = msg("The XQF file is cut short after {0} moves.", tree.move_count());
            break;
        }
        const bool is_root = parent == MoveTree::none;
        const auto id = is_root ? MoveTree::root : tree.add(parent, seat_of(red), std::move(node->move));
        if (!id) return id.failure();
        tree.comment(*id) = node->comment;
        if (node->has_sibling && !is_root) parents.push_back(parent);
        if (node->has_child) parents.push_back(*id);
    }
    return tree;
}

std::string_view field_bytes(std::string_view header, TextField field) {
    return header.substr(field.at + 1, std::min<std::size_t>(byte_at(header, field.at), field.capacity));
}

// Decodes the header's fields and the comments in one piece, because a name alone is too short for a guess at
// its charset. Returns the fields by their offset.
std::map<std::size_t, std::string> decode_xqf_text(const Source& source, MoveTree& tree) {
    constexpr char separator = '\x1e';
    constexpr std::array fields{title_field, event_field, date_field,     site_field,
                                red_field,   black_field, annotator_field};
    std::string bytes;
    const auto add = [&](std::string_view part) {
        std::ranges::replace_copy(part, std::back_inserter(bytes), separator, ' ');
        bytes += separator;
    };
    for (const TextField field : fields) add(field_bytes(source.bytes, field));
    for (MoveTree::Id id = 0; id <= tree.move_count(); ++id) add(tree[id].comment);

    const std::string text = source.decode(std::move(bytes));
    std::string_view rest = text;
    const auto take = [&] {
        std::string_view part = rest.substr(0, rest.find(separator));
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
        // A field of fixed length may end in half a character.
        if (part.ends_with(undecoded_byte)) part.remove_suffix(undecoded_byte.size());
        return pgn::unescape_comment(part);
    };
    std::map<std::size_t, std::string> decoded;
    for (const TextField field : fields) decoded[field.at] = take();
    for (MoveTree::Id id = 0; id <= tree.move_count(); ++id) tree.comment(id) = take();
    return decoded;
}

Record xqf_header_record(std::string_view header, const std::map<std::size_t, std::string>& fields) {
    static constexpr std::array<std::string_view, 4> results{"", "1-0", "0-1", "1/2-1/2"};
    const auto text = [&](TextField field) { return fields.at(field.at); };
    const std::size_t result = byte_at(header, result_at);
    Record record{
        .players = {text(red_field), text(black_field)},
        .result = std::string(result < results.size() ? results[result] : ""),
        .event = text(event_field),
        .date = text(date_field),
        .other_tags = {
            {"Title", text(title_field)}, {"Site", text(site_field)}, {"Annotator", text(annotator_field)}}};
    if (record.event.empty()) record.event = pgn::take_tag(record.other_tags, "Title");
    std::erase_if(record.other_tags, [](const auto& tag) { return tag.second.empty(); });
    return record;
}

Likelihood recognise_xqf(std::string_view bytes, std::string_view /*text*/) {
    const bool marked = bytes.starts_with("XQ") && bytes.find('\0') != std::string_view::npos;
    return marked ? Likelihood::certain : Likelihood::no;
}

Result<std::unique_ptr<Collection>> open_xqf(Source source) {
    std::string& bytes = source.bytes;
    if (bytes.size() < header_bytes) return fail("The XQF file is cut short in its header.");
    const std::string_view header = std::string_view(bytes).substr(0, header_bytes);
    const int version = byte_at(header, version_at);
    if (version < oldest_version || version > newest_version)
        return fail("XQF version {0} is not supported, only versions {1} to {2}.", version, oldest_version,
                    newest_version);

    const Keys keys = keys_of(header);
    for (std::size_t at = header_bytes; at < bytes.size(); ++at)
        bytes[at] = static_cast<char>(bytes[at] - keys.stream[at % keys.stream.size()]);
    Message damage;
    auto written = read_xqf_tree(std::string_view(bytes).substr(header_bytes), keys,
                                 version >= first_scrambled_version, damage);
    if (!written) return written.failure();
    const auto board = xqf_board(header, keys);
    if (!board) return board.failure();
    const auto start = with_first_mover(*board, *written);
    if (!start) return start.failure();

    Record record = xqf_header_record(header, decode_xqf_text(source, *written));
    record.fault = damage;
    replay_into(record, *start, *written);
    return single_record(std::move(record));
}

}  // namespace

RecordFormat xqf_format() {
    return {"xqf", "xqf", recognise_xqf, open_xqf};
}

}  // namespace qiguan::xiangqi
