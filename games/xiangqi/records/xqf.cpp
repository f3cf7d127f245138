// An XQF file is a header of 1,024 bytes and then the nodes of the tree, depth first. From version 11 on,
// both are scrambled with keys that the header holds.
#include <algorithm>
#include <utility>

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
    std::size_t room;
};
constexpr TextField title_field{0x50, 63};
constexpr TextField event_field{0xd0, 63};
constexpr TextField date_field{0x110, 15};
constexpr TextField site_field{0x120, 15};
constexpr PerColor<TextField> player_fields{{0x130, 15}, {0x140, 15}};
constexpr TextField annotator_field{0x1d0, 15};

constexpr int origin_bias = 24;
constexpr int target_bias = 32;

std::uint8_t byte_at(std::string_view bytes, std::size_t at) {
    return static_cast<std::uint8_t>(bytes[at]);
}

// What was added to each kind of value. All zero in a plain file.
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
    const auto stir = [](unsigned seed, unsigned factor) {
        return static_cast<std::uint8_t>((seed * seed * 54 + 221) * factor);
    };
    keys.place = stir(key(1), key(1));
    keys.origin = stir(key(2), keys.place);
    keys.target = stir(key(3), keys.origin);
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
    Places places;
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

// Nothing if the body ends too soon.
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
    return header.substr(field.at + 1, std::min<std::size_t>(byte_at(header, field.at), field.room));
}

// A name alone is too short to tell its encoding, so one is chosen for all the text of the file.
class XqfDecoder {
public:
    XqfDecoder(std::string_view header, const MoveTree& tree) {
        std::string sample;
        const auto add = [&](std::string_view bytes) { sample.append(bytes).append(" \n"); };
        for (const TextField field : {title_field, event_field, player_fields.first, player_fields.second})
            add(field_bytes(header, field));
        for (MoveTree::Id id = 0; id <= tree.move_count() && sample.size() < sample_bytes; ++id)
            if (!tree[id].comment.empty()) add(tree[id].comment);
        const std::string decoded = decode_record(sample);
        for (const char* encoding : {"CP950", "UTF-8"})
            if (convert_to_utf8(sample, encoding) == decoded && convert_to_utf8(sample, encoding_) != decoded)
                encoding_ = encoding;
    }

    std::string operator()(std::string_view bytes) const {
        if (bytes.empty()) return {};
        const auto text = convert_cut_text(bytes, encoding_);
        return pgn::unescape_comment(text ? *text : decode_text(bytes));
    }

private:
    static constexpr std::size_t sample_bytes = 4096;
    std::string_view encoding_ = "GB18030";
};

Record xqf_heading(std::string_view header, const XqfDecoder& decode) {
    static constexpr std::array<std::string_view, 4> results{"", "1-0", "0-1", "1/2-1/2"};
    const auto text = [&](TextField field) { return decode(field_bytes(header, field)); };
    const std::size_t result = byte_at(header, result_at);
    Record record{
        .players = {text(player_fields.first), text(player_fields.second)},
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

    const XqfDecoder decode(header, *written);
    for (MoveTree::Id id = 0; id <= written->move_count(); ++id)
        written->comment(id) = decode(written->comment(id));
    Record record = xqf_heading(header, decode);
    record.fault = damage;
    replay_into(record, *start, *written);
    return single_record(std::move(record));
}

}  // namespace

RecordFormat xqf_format() {
    return {"xqf", "xqf", recognise_xqf, open_xqf};
}

}  // namespace qiguan::xiangqi
