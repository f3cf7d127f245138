#include "games/xiangqi/records/xqf.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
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

using namespace xqf;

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

std::string_view field_bytes(std::string_view header, const TextField& field) {
    return header.substr(field.at + 1, std::min<std::size_t>(byte_at(header, field.at), field.capacity));
}

// Decodes the header's fields and the comments in one piece, because a name alone is too short for a guess at
// its charset. Returns the fields.
Facts decode_xqf_text(const Source& source, MoveTree& tree) {
    constexpr char separator = '\x1e';
    std::string bytes;
    const auto add = [&](std::string_view part) {
        std::ranges::replace_copy(part, std::back_inserter(bytes), separator, ' ');
        bytes += separator;
    };
    for (const TextField& field : text_fields) add(field_bytes(source.bytes, field));
    for (MoveTree::Id id = 0; id <= tree.move_count(); ++id) add(tree[id].comment);

    const std::string text =
        source.decode(std::move(bytes), byte_at(source.bytes, version_at) == oldest_version ? charset : "");
    std::string_view rest = text;
    const auto take = [&] {
        std::string_view part = rest.substr(0, rest.find(separator));
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
        // A field of fixed length may end in half a character.
        if (part.ends_with(undecoded_byte)) part.remove_suffix(undecoded_byte.size());
        return pgn::unescape_comment(part);
    };
    Facts decoded;
    for (const TextField& field : text_fields) decoded.emplace_back(field.tag, take());
    for (MoveTree::Id id = 0; id <= tree.move_count(); ++id) tree.comment(id) = take();
    return decoded;
}

Record xqf_header_record(std::string_view header, Facts tags) {
    std::erase_if(tags, [](const auto& tag) { return tag.second.empty(); });
    Record record{.players = {pgn::take_tag(tags, "Red"), pgn::take_tag(tags, "Black")},
                  .result = result_numbered(byte_at(header, result_at)),
                  .event = pgn::take_tag(tags, "Event"),
                  .date = pgn::take_tag(tags, "Date"),
                  .other_tags = tags,
                  .format = "xqf"};
    if (record.event.empty()) record.event = pgn::take_tag(tags, "Title");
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
    auto board = xqf_board(header, keys);
    if (!board) return board.failure();
    board->set_turn(byte_at(header, first_mover_at) == 1 ? black : red);
    const auto start = with_first_mover(*board, *written);
    if (!start) return start.failure();

    Record record = xqf_header_record(header, decode_xqf_text(source, *written));
    record.fault = damage;
    replay_into(record, *start, *written);
    if (const int type = byte_at(header, type_at); type != usual_type(*start))
        record.tree.properties(MoveTree::root)
            .push_back({std::string(type_property), {std::to_string(type)}});
    return single_record(std::move(record));
}

}  // namespace

RecordFormat xqf_format() {
    return {"xqf", "xqf", recognise_xqf, open_xqf, xqf::write, true, true};
}

}  // namespace qiguan::xiangqi
