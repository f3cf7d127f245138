// CCBridge's older format, in XML: a <Head> of fields, and a <MoveList> of <Move
// value="77-47">comment</Move>. A point is its file and its row from Black's end. The first move, "00-00",
// holds the comment on the start.
#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/annotations.h"
#include "core/formats/lines.h"
#include "core/formats/pgn.h"
#include "games/xiangqi/records/builder.h"
#include "games/xiangqi/records/formats.h"
#include "games/xiangqi/records/result_words.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/move_writer.h"

namespace qiguan::xiangqi {
namespace {

// Those whose name in PGN is another.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> cbf_fields{
    {{"Name", "Title"},
     {"Contest", "Event"},
     {"Commentator", "Annotator"},
     {"Creator", "Author"},
     {"TimeRule", "TimeControl"}}};

pugi::xml_node child_named(const pugi::xml_node& parent, std::string_view name) {
    return parent.find_child([name](const pugi::xml_node& child) { return to_lower(child.name()) == name; });
}

std::string cbf_move(const std::string& value) {
    const auto is_point = [&](std::size_t at) { return on_board(value[at] - '0', '9' - value[at + 1]); };
    if (value.size() != 5 || !is_point(0) || !is_point(3)) return value.empty() ? "?" : value;
    return write_iccs({square_at(value[0] - '0', '9' - value[1]), square_at(value[3] - '0', '9' - value[4])});
}

Result<MoveTree> read_cbf_moves(const pugi::xml_node& list, Record& record) {
    MoveTree tree;
    MoveTree::Id last = MoveTree::root;
    bool has_ended = false;
    for (const pugi::xml_node& move : list.children()) {
        if (move.type() != pugi::node_element) continue;
        if (has_ended) {
            record.omit(msg("The moves after the end of the CBF file's main line are not read."));
            break;
        }
        const pugi::xml_attribute value = move.find_attribute(
            [](const pugi::xml_attribute& attribute) { return to_lower(attribute.name()) == "value"; });
        const std::string text(
            trim(fold_width(std::string_view(value.value()).substr(0, limits::field_bytes))));
        if (text != "00-00") {
            const auto added = tree.add(last, seat_of(red), cbf_move(text));
            if (!added) return added.failure();
            last = *added;
        }
        append_comment(tree.comment(last), pgn::unescape_comment(move.text().get()));
        has_ended = move.attribute("end").as_bool();
    }
    return tree;
}

std::string_view xml_charset(std::string_view bytes) {
    constexpr std::string_view key = "encoding=";
    const std::string_view declaration = bytes.substr(0, 200);
    const std::size_t at = declaration.find(key);
    if (at == std::string_view::npos || at + key.size() == declaration.size()) return {};
    std::string_view rest = declaration.substr(at + key.size() + 1);
    return take_field(rest, declaration[at + key.size()]);
}

Result<std::unique_ptr<Collection>> open_cbf(Source source) {
    const std::string label(xml_charset(source.bytes));
    const std::string text = source.decode(std::move(source.bytes), label);
    // A move takes one or two tags, and the parser many times their bytes.
    if (std::cmp_greater(std::ranges::count(text, '<'), 2 * limits::tree_moves))
        return fail("The game has more than {0} moves.", limits::tree_moves);
    pugi::xml_document document;
    const auto parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    const pugi::xml_node root = child_named(document, "chinesechessrecord");
    // The parser keeps what came before an error.
    const Message damage =
        parsed
            ? Message()
            : msg("Line {0} is not valid XML: {1}.",
                  line_number_of(
                      std::string_view(text).substr(std::min<std::size_t>(parsed.offset, text.size())), text),
                  parsed.description());
    if (!root) return parsed ? fail("The file holds no Xiangqi game.") : Failure{damage};

    constexpr std::size_t most_tags = 1000;
    Facts tags;
    for (const pugi::xml_node& field : child_named(root, "head").children()) {
        std::string_view name = field.name();
        for (const auto& [own, usual] : cbf_fields)
            if (name == own) name = usual;
        const std::string value(trim(printable(field.text().get())));
        if (!name.empty() && !value.empty() && tags.size() < most_tags) tags.emplace_back(name, value);
    }
    Record record{.players = {pgn::take_tag(tags, "Red"), pgn::take_tag(tags, "Black")},
                  .result = result_numbered(parse_int(pgn::take_tag(tags, "RecordResult")).value_or(0)),
                  .event = pgn::take_tag(tags, "Event"),
                  .date = pgn::take_tag(tags, "Date")};
    const std::string fen = pgn::take_tag(tags, "FEN");
    const auto start = read_fen(fen.empty() ? start_fen : fen);
    if (!start) return fail("The FEN tag is wrong. {0}", start.error());
    record.other_tags = std::move(tags);
    const auto written = read_cbf_moves(child_named(root, "movelist"), record);
    if (!written) return written.failure();
    replay_into(record, *start, *written);
    if (!damage.empty()) record.fault = damage;
    return single_record(std::move(record));
}

Likelihood recognise_cbf(std::string_view /*bytes*/, std::string_view text) {
    return to_lower(text).find("<chinesechessrecord") == std::string::npos ? Likelihood::no
                                                                           : Likelihood::certain;
}

}  // namespace

RecordFormat cbf_format() {
    return {"cbf", "cbf", recognise_cbf, open_cbf};
}

}  // namespace qiguan::xiangqi
