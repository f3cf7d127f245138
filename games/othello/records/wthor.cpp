#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "games/othello/records/builder.h"
#include "games/othello/records/formats.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

// Every file of the database starts with the same header. Numbers are little-endian.
constexpr std::size_t header_bytes = 16;
constexpr std::size_t game_bytes = 68;
constexpr std::size_t moves_offset = 8;
constexpr std::size_t player_name_bytes = 20;
constexpr std::size_t tournament_name_bytes = 26;

struct Field {
    std::size_t offset;
    std::size_t size;

    std::size_t in(std::string_view bytes) const {
        std::size_t number = 0;
        for (std::size_t byte = size; byte-- > 0;)
            number = number << 8 | static_cast<unsigned char>(bytes[offset + byte]);
        return number;
    }
};

namespace in_header {
constexpr Field century{0, 1};
constexpr Field month{2, 1};
constexpr Field day{3, 1};
constexpr Field games{4, 4};
constexpr Field names{8, 2};
constexpr Field year{10, 2};
constexpr Field board{12, 1};  // 0 means 8
constexpr Field puzzles{13, 1};
}  // namespace in_header

namespace in_game {
constexpr Field tournament{0, 2};
constexpr Field black{2, 2};
constexpr Field white{4, 2};
constexpr Field black_score{6, 1};
}  // namespace in_game

std::string name_at(std::string_view file, std::size_t number, std::size_t name_bytes,
                    std::string_view encoding) {
    const std::size_t offset = header_bytes + number * name_bytes;
    if (offset >= file.size()) return "";
    const std::string_view padded = file.substr(offset, name_bytes);
    return printable(
        trim(decode_record(std::string(padded.substr(0, padded.find('\0'))), encoding, "WINDOWS-1252").text));
}

// Ten times the row plus the column, both from 1.
std::string wthor_move(unsigned char code) {
    const int column = code % 10 - 1;
    const int row = code / 10 - 1;
    if (column < 0 || column >= board_side || row < 0 || row >= board_side) return std::to_string(code);
    return square_name(square_at(column, row));
}

class WthorGames final : public Collection {
public:
    explicit WthorGames(Source source)
        : bytes_(std::move(source.bytes)), encoding_(std::move(source.encoding)) {
        if (!source.neighbour) return;
        players_ = source.neighbour("WTHOR.JOU").value_or("");
        tournaments_ = source.neighbour("WTHOR.TRN").value_or("");
    }

    std::size_t size() const override {
        return std::min(in_header::games.in(bytes_), (bytes_.size() - header_bytes) / game_bytes);
    }

    std::string title(std::size_t index) const override {
        const Record record = heading(index);
        return record_title(record.players, record.result, record.event, record.date);
    }

    Result<Record> read(std::size_t index) const override {
        Record record = heading(index);
        Recorder recorder(record, {});
        for (const char code : game_at(index).substr(moves_offset))
            if (code == 0 || !recorder.play(wthor_move(code))) break;
        if (players_.empty())
            record.remarks.push_back(
                msg("The players' names are in WTHOR.JOU, which is not in the same folder."));
        if (const std::size_t promised = in_header::games.in(bytes_); promised > size())
            record.remarks.push_back(
                msg("The file is cut short: it holds {0} of its {1} games.", size(), promised));
        return record;
    }

private:
    std::string_view game_at(std::size_t index) const {
        return std::string_view(bytes_).substr(header_bytes + index * game_bytes, game_bytes);
    }

    Record heading(std::size_t index) const {
        const std::string_view game = game_at(index);
        const auto score = static_cast<int>(in_game::black_score.in(game));
        return {
            .players = {name_at(players_, in_game::black.in(game), player_name_bytes, encoding_),
                        name_at(players_, in_game::white.in(game), player_name_bytes, encoding_)},
            .result = score <= square_count ? fmt::format("{}-{}", score, square_count - score) : "",
            .event = name_at(tournaments_, in_game::tournament.in(game), tournament_name_bytes, encoding_),
            .date = std::to_string(in_header::year.in(bytes_))};
    }

    std::string bytes_;
    std::string encoding_;
    std::string players_;
    std::string tournaments_;
};

// There is no signature, but no text starts with these bytes.
Likelihood recognise_wthor(std::string_view bytes, std::string_view /*text*/) {
    if (bytes.size() < header_bytes) return Likelihood::no;
    const std::size_t century = in_header::century.in(bytes);
    const bool dated = (century == 19 || century == 20) && in_header::month.in(bytes) <= 12 &&
                       in_header::day.in(bytes) <= 31;
    const bool counted = in_header::games.in(bytes) == 0 || in_header::names.in(bytes) == 0 ||
                         in_header::puzzles.in(bytes) == 1;
    return dated && counted ? Likelihood::likely : Likelihood::no;
}

Result<std::unique_ptr<Collection>> open_wthor(Source source) {
    const std::string_view bytes = source.bytes;
    if (bytes.size() >= header_bytes) {
        if (in_header::puzzles.in(bytes) == 1)
            return fail("This is a WTHOR file of puzzles, which is not supported.");
        if (in_header::names.in(bytes) > 0)
            return fail("This WTHOR file holds only names. Open a .wtb file beside it.");
        if (const std::size_t size = in_header::board.in(bytes); size != 0 && size != board_side)
            return unsupported_board(std::to_string(size));
    }
    if (bytes.size() < header_bytes + game_bytes || in_header::games.in(bytes) == 0)
        return fail("The file has no Othello moves.");
    return std::make_unique<WthorGames>(std::move(source));
}

}  // namespace

RecordFormat wthor_format() {
    return {"wthor", "wtb", recognise_wthor, open_wthor};
}

}  // namespace qiguan::othello
