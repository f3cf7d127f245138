#include "core/formats/pgn.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/lines.h"
#include "core/formats/pgn_scanner.h"

namespace qiguan::pgn {
namespace {

constexpr CharacterSet structure_marks = "[{;()\r\n";
constexpr CharacterSet number_digits = "0123456789";
constexpr CharacterSet number_ends = ".,:)";

// The move number that a line starts with, or 0. "1..." continues a game, and so is none.
int leading_number(Scanner scanner) {
    if (scanner.peek() == '(') scanner.advance();
    const std::string_view digits = scanner.take_any(number_digits);
    if (digits.empty() || digits.size() > limits::field_bytes) return 0;
    if (scanner.take_any(number_ends).starts_with("..")) return 0;
    return parse_int(fold_width(digits)).value_or(0);
}

class GameSplitter {
public:
    GameSplitter(std::string_view text, const Dialect& dialect)
        : text_(text), dialect_(dialect), scanner_(text) {}

    std::vector<std::string_view> split() {
        for (bool at_line_start = true; games_.size() <= limits::collection_games;) {
            const std::string_view gap = scanner_.take_any(blank_characters);
            if (scanner_.at_end()) break;
            at_line_start |= gap.find('\n') != gap.npos || gap.find('\r') != gap.npos;
            after_blank_line_ = std::ranges::count(gap, '\n') > 1;
            const std::size_t offset = scanner_.offset();
            if (const auto tag = scan_tag(scanner_)) {
                on_tag(offset, tag->first);
                continue;
            }
            if (std::exchange(at_line_start, false) && game_.depth == 0) on_line(offset);
            skip_token();
        }
        games_.push_back(text_.substr(game_.start));
        return std::move(games_);
    }

private:
    struct OpenGame {
        std::size_t start = 0;
        std::string first_tag;
        bool after_tags = false;
        bool has_content = false;  // tags, a position or moves, and not only a title
        int number = 0;            // the latest that began a line
        std::size_t depth = 0;
    };

    void begin_game(std::size_t offset) {
        if (game_.has_content) games_.push_back(text_.substr(game_.start, offset - game_.start));
        game_ = {.start = offset, .has_content = true};
    }

    void on_tag(std::size_t offset, const std::string& name) {
        if (!game_.first_tag.empty() && !game_.after_tags && name != game_.first_tag) return;
        begin_game(offset);
        game_.first_tag = name;
    }

    void on_line(std::size_t offset) {
        const auto line = [&] {
            std::string_view rest = text_.substr(offset, limits::field_bytes);
            return take_filled_line(rest);
        };
        const int number = leading_number(scanner_);
        const bool restarts = number == 1 && (game_.number > 1 || (game_.number == 1 && after_blank_line_));
        if (restarts && starts_with_move(line(), dialect_)) begin_game(heading_start(offset));
        if (number > 0) game_.number = number;
        if (!game_.first_tag.empty()) return;

        if (dialect_.find_position && dialect_.find_position(line())) {
            if (game_.has_content) begin_game(offset);
            game_.has_content = true;
        }
        if (!game_.has_content) game_.has_content = starts_with_move(line(), dialect_);
    }

    // A game's title and position stand above its first move, after the last blank line.
    std::size_t heading_start(std::size_t offset) const {
        const std::string_view above = text_.substr(game_.start, offset - game_.start);
        const std::size_t gap = std::min(above.rfind("\n\n"), above.rfind("\n\r\n"));
        if (gap == above.npos) return offset;
        std::string_view heading = above.substr(gap);
        for (auto line = take_filled_line(heading); !line.empty(); line = take_filled_line(heading))
            if (line.find_first_of("{}]") != line.npos || starts_with_move(line, dialect_)) return offset;
        return game_.start + gap;
    }

    void skip_token() {
        const char first = scanner_.peek();
        if (game_.has_content && (first == '{' || first == ';')) {
            scan_comment(scanner_);
            if (first == '{') scanner_.advance();
            return;
        }
        game_.after_tags = true;
        if (first == '(') ++game_.depth;
        if (first == ')' && game_.depth > 0) --game_.depth;
        scanner_.advance();
        scanner_.take_until(structure_marks);
    }

    std::string_view text_;
    Dialect dialect_;
    Scanner scanner_;
    std::vector<std::string_view> games_;
    OpenGame game_;
    bool after_blank_line_ = false;
};

}  // namespace

std::vector<std::string_view> split_games(std::string_view text, const Dialect& dialect) {
    return GameSplitter(text, dialect).split();
}

Facts read_tags(std::string_view game) {
    constexpr std::size_t most_tags = 1000;
    Facts tags;
    for (Scanner scanner(game); tags.size() < most_tags;) {
        scanner.take_any(blank_characters);
        if (scanner.peek() == '{' || scanner.peek() == ';') {
            scan_comment(scanner);
            scanner.advance();
            continue;
        }
        auto tag = scan_tag(scanner);
        if (!tag) break;
        tags.push_back(*std::move(tag));
    }
    return tags;
}

std::string take_tag(Facts& tags, std::string_view name) {
    const std::string wanted = to_lower(name);
    const auto found = std::ranges::find_if(tags, [&](const auto& tag) {
        return tag.first.size() == wanted.size() && to_lower(tag.first) == wanted;
    });
    if (found == tags.end()) return {};
    std::string value(trim(found->second));
    tags.erase(found);
    if (value == "?" || value == "????.??.??") value.clear();
    return value;
}

std::unique_ptr<Collection> collection_of(std::string text, const Dialect& dialect,
                                          PerSeat<std::string_view> player_tags,
                                          Result<Record> (*read)(std::string_view game)) {
    const auto title = [player_tags](std::string_view game) {
        Facts tags = read_tags(game);
        if (tags.empty()) return excerpt(take_filled_line(game));
        PerSeat<std::string> players;
        for (const Seat seat : all_seats)
            if (!player_tags[seat].empty()) players[seat] = take_tag(tags, player_tags[seat]);
        if (players[Seat::first].empty()) players[Seat::first] = take_tag(tags, "White");
        return record_title(players, take_tag(tags, "Result"), take_tag(tags, "Event"),
                            take_tag(tags, "Date"), take_tag(tags, "Title"));
    };
    const auto split = [dialect](std::string_view whole) { return split_games(whole, dialect); };
    return text_collection(std::move(text), {split, title, read});
}

}  // namespace qiguan::pgn
