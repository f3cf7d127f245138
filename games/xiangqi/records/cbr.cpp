// CCBridge's binary files. A record (.cbr) is a header with fields at fixed offsets, and then the nodes of
// its tree, depth first. A library (.cbl) is a header, an index, and records that each start a block of 4,096
// bytes. Text is UTF-16, numbers are little-endian, and the gaps hold whatever was in the writer's memory.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/formats/pgn.h"
#include "games/xiangqi/records/builder.h"
#include "games/xiangqi/records/formats.h"
#include "games/xiangqi/records/result_words.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/move_writer.h"

namespace qiguan::xiangqi {
namespace {

namespace cbr {
constexpr std::string_view signature = "CCBridge Record";
constexpr std::size_t result_at = 2076;
constexpr std::size_t first_mover_at = 2112;  // 2 for Black
constexpr std::size_t move_number_at = 2116;
constexpr std::size_t board_at = 2120;
constexpr std::size_t nodes_at = 2214;
constexpr unsigned ends_line = 1, has_sibling = 2, has_comment = 4;

struct Field {
    std::size_t at;
    std::size_t bytes;
    std::string_view tag;  // its name in PGN
};
constexpr std::array<Field, 21> fields{{
    {180, 128, "Title"},       {564, 64, "Source"},   {692, 64, "Event"},      {756, 64, "Round"},
    {820, 32, "Group"},        {852, 32, "Table"},    {884, 64, "Date"},       {948, 64, "Site"},
    {1012, 64, "TimeControl"}, {1076, 64, "Red"},     {1140, 64, "RedTeam"},   {1204, 64, "RedTime"},
    {1268, 32, "RedRating"},   {1300, 64, "Black"},   {1364, 64, "BlackTeam"}, {1428, 64, "BlackTime"},
    {1492, 32, "BlackRating"}, {1524, 64, "Referee"}, {1588, 64, "Recorder"},  {1652, 64, "Annotator"},
    {1780, 64, "Author"},
}};
}  // namespace cbr

namespace cbl {
constexpr std::string_view signature = "CCBridgeLibrary";
constexpr std::size_t slot_count_at = 60;
constexpr std::size_t index_at = 66'624;
constexpr std::size_t entry_bytes = 276;
constexpr std::size_t block_bytes = 4096;
}  // namespace cbl

std::size_t number_at(std::string_view bytes, std::size_t at, std::size_t length) {
    std::size_t number = 0;
    while (length-- > 0) number = number << 8 | static_cast<std::uint8_t>(bytes[at + length]);
    return number;
}

// It ends at its first zero.
std::string utf16_text(std::string_view bytes) {
    std::size_t length = 0;
    while (length + 1 < bytes.size() && number_at(bytes, length, 2) != 0) length += 2;
    if (length == 0) return {};
    return pgn::unescape_comment(decode_record(std::string(bytes.substr(0, length)), "UTF-16LE").text);
}

Record cbr_header_record(std::string_view bytes) {
    Facts tags;
    for (const auto& [at, length, tag] : cbr::fields)
        if (std::string text = printable(utf16_text(bytes.substr(at, length))); !text.empty())
            tags.emplace_back(tag, std::move(text));
    return {.players = {pgn::take_tag(tags, "Red"), pgn::take_tag(tags, "Black")},
            .result = result_numbered(static_cast<int>(number_at(bytes, cbr::result_at, 1))),
            .event = pgn::take_tag(tags, "Event"),
            .date = pgn::take_tag(tags, "Date"),
            .other_tags = std::move(tags)};
}

// Row by row, from Black's end.
Square cbr_square(std::size_t index) {
    return square_at(static_cast<int>(index % file_count),
                     rank_count - 1 - static_cast<int>(index / file_count));
}

Position cbr_board(std::string_view bytes) {
    constexpr std::array roles{chariot, horse, elephant, advisor, general, cannon, soldier};
    Position board;
    for (std::size_t index = 0; index < square_count; ++index) {
        const std::size_t code = number_at(bytes, cbr::board_at + index, 1);
        const std::size_t side = code >> 4;
        const std::size_t role = (code & 0xf) - 1;
        if ((side == 1 || side == 2) && role < roles.size())
            board.put(cbr_square(index), {roles[role], side == 1 ? red : black});
    }
    board.set_turn(number_at(bytes, cbr::first_mover_at, 1) == 2 ? black : red);
    board.set_counters(0, std::max(static_cast<int>(number_at(bytes, cbr::move_number_at, 2)), 1));
    return board;
}

// A node is its flags, a spare byte, the two points, and perhaps the length and the text of a comment.
Result<MoveTree> read_cbr_tree(std::string_view body, Message& fault) {
    constexpr std::size_t word_bytes = 4;
    MoveTree tree;
    for (std::vector<MoveTree::Id> parents{MoveTree::none}; !parents.empty();) {
        const MoveTree::Id parent = parents.back();
        parents.pop_back();
        const std::size_t flags = body.size() < word_bytes ? 0 : number_at(body, 0, 1);
        const std::size_t head_bytes = (flags & cbr::has_comment) != 0 ? 2 * word_bytes : word_bytes;
        const std::size_t length = head_bytes > word_bytes && body.size() >= head_bytes
                                       ? number_at(body, word_bytes, word_bytes)
                                       : 0;
        if (body.size() < head_bytes + length) {
            fault = msg("The CCBridge record is cut short after {0} moves.", tree.move_count());
            break;
        }
        const std::size_t from = number_at(body, 2, 1);
        const std::size_t to = number_at(body, 3, 1);
        const bool is_root = parent == MoveTree::none;
        const std::string move =
            std::max(from, to) < square_count ? write_iccs({cbr_square(from), cbr_square(to)}) : "??";
        const auto id = is_root ? MoveTree::root : tree.add(parent, seat_of(red), move);
        if (!id) return id.failure();
        tree.comment(*id) = utf16_text(body.substr(head_bytes, length));
        body.remove_prefix(head_bytes + length);
        if ((flags & cbr::has_sibling) != 0 && !is_root) parents.push_back(parent);
        if ((flags & cbr::ends_line) == 0) parents.push_back(*id);
    }
    return tree;
}

Result<Record> read_cbr(std::string_view bytes) {
    if (bytes.size() < cbr::nodes_at) return fail("The CCBridge record is cut short in its header.");
    Record record = cbr_header_record(bytes);
    const auto written = read_cbr_tree(bytes.substr(cbr::nodes_at), record.fault);
    if (!written) return written.failure();
    // A library's pages of text are records with an empty board.
    const Position board = cbr_board(bytes);
    const auto start = board.pieces() == 0 && written->move_count() == 0 ? read_fen(start_fen)
                                                                         : with_first_mover(board, *written);
    if (!start) return start.failure();
    replay_into(record, *start, *written);
    return record;
}

class CcbridgeGames final : public Collection {
public:
    explicit CcbridgeGames(std::string bytes) : bytes_(std::move(bytes)) {
        if (bytes_.starts_with(cbr::signature)) starts_.push_back(0);
        if (!bytes_.starts_with(cbl::signature) || bytes_.size() < cbl::index_at) return;
        for (std::size_t at = cbl::index_at + number_at(bytes_, cbl::slot_count_at, 4) * cbl::entry_bytes;
             at < bytes_.size(); at += cbl::block_bytes)
            if (std::string_view(bytes_).substr(at).starts_with(cbr::signature)) starts_.push_back(at);
    }

    std::size_t size() const override { return starts_.size(); }
    Result<Record> read(std::size_t index) const override { return read_cbr(game_at(index)); }

    std::string title(std::size_t index) const override {
        if (game_at(index).size() < cbr::nodes_at) return {};
        Record record = cbr_header_record(game_at(index));
        return record_title(record.players, record.result, record.event, record.date,
                            pgn::take_tag(record.other_tags, "Title"));
    }

private:
    std::string_view game_at(std::size_t index) const {
        const std::size_t end = index + 1 < size() ? starts_[index + 1] : bytes_.size();
        return std::string_view(bytes_).substr(starts_[index], end - starts_[index]);
    }

    std::string bytes_;
    std::vector<std::size_t> starts_;
};

Result<std::unique_ptr<Collection>> open_ccbridge(Source source) {
    auto games = std::make_unique<CcbridgeGames>(std::move(source.bytes));
    if (games->size() == 0) return fail("The file holds no Xiangqi game.");
    return games;
}

template <const std::string_view& Signature>
Likelihood recognise_signature(std::string_view bytes, std::string_view /*text*/) {
    return bytes.starts_with(Signature) ? Likelihood::certain : Likelihood::no;
}

}  // namespace

RecordFormat cbr_format() {
    return {"cbr", "cbr", recognise_signature<cbr::signature>, open_ccbridge};
}

RecordFormat cbl_format() {
    return {"cbl", "cbl", recognise_signature<cbl::signature>, open_ccbridge};
}

}  // namespace qiguan::xiangqi
