#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/lines.h"
#include "core/formats/pgn.h"
#include "games/xiangqi/records/builder.h"
#include "games/xiangqi/records/formats.h"
#include "games/xiangqi/records/result_words.h"

namespace qiguan::xiangqi {
namespace {

// The range of a keyword and its brace in upper-case text, with or without spaces between them.
struct Marker {
    std::size_t begin = std::string_view::npos;
    std::size_t end = std::string_view::npos;
};

Marker find_marker(std::string_view text, std::string_view first, std::string_view second, std::size_t from) {
    for (std::size_t at = text.find(first, from); at != std::string_view::npos;
         at = text.find(first, at + 1)) {
        const std::size_t next = text.find_first_not_of(" \t\r\n", at + first.size());
        if (next != std::string_view::npos && text.substr(next).starts_with(second))
            return {at, next + second.size()};
    }
    return {};
}

struct WxfGame {
    std::string_view header;
    std::string_view moves;
    bool is_closed = false;
};

std::vector<WxfGame> split_wxf(std::string_view text) {
    const std::string upper = to_upper(text);
    std::vector<WxfGame> games;
    for (std::size_t at = 0; at < text.size() && games.size() <= limits::collection_games;) {
        const Marker start = find_marker(upper, "START", "{", at);
        if (start.begin == std::string_view::npos) break;
        const Marker end = find_marker(upper, "}", "END", start.end);
        games.push_back({text.substr(at, start.begin - at), text.substr(start.end, end.begin - start.end),
                         end.begin != std::string_view::npos});
        at = end.end;
    }
    return games;
}

// A line is a keyword and its value. A rating, a team or a time limit may follow after semicolons.
Facts read_wxf_header(std::string_view header) {
    Facts tags;
    constexpr int most_lines = 1000;
    for (int count = 0; count < most_lines && !header.empty(); ++count) {
        const std::string folded = fold_width(take_filled_line(header).substr(0, limits::field_bytes));
        auto [keyword, value] = split_first_word(folded);
        if (value.empty()) continue;
        tags.emplace_back(keyword, trim(take_field(value, ';')));
        const std::string name = to_upper(keyword);
        if (const std::string_view rating = trim(take_field(value, ';'));
            parse_int(rating) && (name == "RED" || name == "BLACK"))
            tags.emplace_back(name == "RED" ? "RedRating" : "BlackRating", rating);
    }
    return tags;
}

Record wxf_header_record(Facts& tags) {
    return {.players = {pgn::take_tag(tags, "RED"), pgn::take_tag(tags, "BLACK")},
            .result = pgn::take_tag(tags, "RESULT"),
            .event = pgn::take_tag(tags, "EVENT"),
            .date = pgn::take_tag(tags, "DATE")};
}

class WxfCollection final : public Collection {
public:
    explicit WxfCollection(std::string text) : text_(std::move(text)), games_(split_wxf(text_)) {}

    std::size_t size() const override { return games_.size(); }

    std::string title(std::size_t index) const override {
        Facts tags = read_wxf_header(games_[index].header);
        const Record record = wxf_header_record(tags);
        return record_title(record.players, record.result, record.event, record.date);
    }

    Result<Record> read(std::size_t index) const override {
        Facts tags = read_wxf_header(games_[index].header);
        Record record = wxf_header_record(tags);
        const auto replayed = replay_movetext(record, pgn::take_tag(tags, "FEN"), games_[index].moves);
        if (!replayed) return replayed.failure();
        if (!games_[index].is_closed) record.remark(msg("The file ends before the game does."));
        for (const char* name : {"Site", "Round", "RedRating", "BlackRating"})
            if (std::string value = pgn::take_tag(tags, name); !value.empty())
                record.other_tags.emplace_back(name, std::move(value));
        return record;
    }

private:
    std::string text_;
    std::vector<WxfGame> games_;
};

Likelihood recognise_wxf(std::string_view /*bytes*/, std::string_view text) {
    const std::string folded = fold_width(text);
    const auto games = split_wxf(folded);
    // A PGN may well have the word "start" before a comment, but then it has tags.
    if (games.empty() || games.front().header.find("\"]") != std::string_view::npos) return Likelihood::no;
    Facts tags = read_wxf_header(games.front().header);
    return to_upper(pgn::take_tag(tags, "FORMAT")) == "WXF" ? Likelihood::certain : Likelihood::likely;
}

Result<std::unique_ptr<Collection>> open_wxf(Source source) {
    std::string text = source.take_text();
    // Folding changes the punctuation of comments too, so it is for files that cannot be read without.
    if (text.find("｛") != std::string::npos && split_wxf(text).empty()) text = fold_width(text);
    auto games = std::make_unique<WxfCollection>(std::move(text));
    if (games->size() == 0) return fail("The file holds no Xiangqi game.");
    return games;
}

}  // namespace

RecordFormat wxf_format() {
    return {"wxf", "wxf", recognise_wxf, open_wxf};
}

}  // namespace qiguan::xiangqi
