#include "core/formats/pgn.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace qiguan::pgn {
namespace {

constexpr std::string_view pgn_blanks = " \t\r\n\v\f\x1a";
constexpr std::string_view word_ends = " \t\r\n\v\f\x1a{}();,";
constexpr std::string_view line_ends = "\r\n";

bool is_one_of(char character, std::string_view set) {
    return set.find(character) != std::string_view::npos;
}

// Reads text a character at a time. Full-width punctuation counts as its ASCII equivalent, and a byte that
// did not decode as a space, so that it cannot spoil the move beside it.
class Scanner {
public:
    static constexpr char other_character = '\x7f';

    explicit Scanner(std::string_view text) : text_(text) { load_character(); }

    bool at_end() const { return at_ == text_.size(); }
    char peek() const { return current_; }
    bool at_wide_character() const { return length_ > 1; }
    std::size_t offset() const { return at_; }

    void advance() {
        at_ += length_;
        load_character();
    }
    std::string_view take() {
        const std::string_view character = text_.substr(at_, length_);
        advance();
        return character;
    }
    template <class Test>
    std::string_view take_while(const Test& test) {
        const std::size_t start = at_;
        while (!at_end() && test(current_)) advance();
        return text_.substr(start, at_ - start);
    }
    std::string_view take_any(std::string_view set) {
        return take_while([set](char character) { return is_one_of(character, set); });
    }
    std::string_view take_until(std::string_view set) {
        return take_while([set](char character) { return !is_one_of(character, set); });
    }

private:
    void load_character() {
        length_ = at_end() ? 0 : 1;
        current_ = at_end() ? '\0' : text_[at_];
        if (static_cast<unsigned char>(current_) < 0x80) return;
        while (at_ + length_ < text_.size() && (text_[at_ + length_] & 0xc0) == 0x80) ++length_;
        const std::string folded = fold_width(text_.substr(at_, length_));
        const bool is_blank = folded.empty() || folded == undecoded_byte;
        current_ = is_blank ? ' ' : folded.size() == 1 ? folded.front() : other_character;
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t length_ = 0;
    char current_ = 0;
};

bool is_name_character(char character) {
    return (character >= 'A' && character <= 'Z') || (character >= 'a' && character <= 'z') ||
           (character >= '0' && character <= '9') || character == '_';
}

// Consumes nothing unless a tag starts here. Real files leave quotes and backslashes unescaped, so a value
// ends only at a quote before the bracket, or else with its line.
std::optional<Facts::value_type> scan_tag(Scanner& scanner) {
    if (scanner.peek() != '[') return std::nullopt;
    Scanner ahead = scanner;
    ahead.advance();
    ahead.take_any(" \t");
    const std::string name = fold_width(ahead.take_while(is_name_character));
    ahead.take_any(" \t");
    if (name.empty() || ahead.peek() != '"') return std::nullopt;
    const bool wide_quotes = ahead.at_wide_character();
    ahead.advance();

    std::string value;
    while (value += ahead.take_until("\"\\\r\n"), is_one_of(ahead.peek(), "\"\\")) {
        const bool may_close = ahead.peek() == '"' && (wide_quotes || !ahead.at_wide_character());
        const std::string_view mark = ahead.take();
        const std::string_view gap = may_close ? ahead.take_any(" \t") : "";
        if (may_close && ahead.peek() == ']') {
            ahead.advance();
            break;
        }
        const bool escapes = mark == "\\" && is_one_of(ahead.peek(), "\"\\") && !ahead.at_wide_character();
        value.append(escapes ? ahead.take() : mark).append(gap);
    }
    scanner = ahead;
    return std::pair{name, value};
}

// Starts at a brace or a semicolon. Stops before the closing brace, so that the caller can notice a missing
// one.
std::string_view scan_comment(Scanner& scanner) {
    const bool to_line_end = scanner.peek() == ';';
    const bool wide_braces = scanner.at_wide_character();
    scanner.advance();
    if (to_line_end) return scanner.take_until(line_ends);
    return scanner.take_while(
        [&](char character) { return character != '}' || (scanner.at_wide_character() && !wide_braces); });
}

bool is_result(std::string_view word) {
    const auto scores = split(word, '-');
    const auto is_score = [](std::string_view score) {
        return parse_unsigned(score) || score == "1/2" || score == "0.5" || score == "½";
    };
    return word == "*" || (scores.size() == 2 && is_score(scores[0]) && is_score(scores[1]));
}

class MovetextReader {
public:
    MovetextReader(std::string_view game, MoveSplitter split_word)
        : scanner_(game), split_word_(split_word) {}

    Result<Movetext> read() {
        while (text_.result.empty()) {
            if (scanner_.take_any(pgn_blanks).find_first_of(line_ends) != std::string_view::npos)
                line_has_moves_ = false;
            if (scanner_.at_end()) break;
            if (const auto done = read_token(); !done) return done.failure();
        }
        if (!open_variations_.empty()) text_.remarks.push_back(msg("A variation is never closed."));
        return std::move(text_);
    }

private:
    struct Cursor {
        MoveTree::Id node = MoveTree::root;
        bool has_move = false;  // else the line has only just begun, after `node`
    };

    Result<void> read_token() {
        if (scan_tag(scanner_)) return {};
        const char first = scanner_.peek();
        if (first == '{' || first == ';') {
            add_comment(scan_comment(scanner_));
            if (first == '{' && scanner_.at_end()) text_.remarks.push_back(msg("A comment is never closed."));
        } else if (first == '%' || (first == '(' && text_.tree.move_count() == 0)) {
            scanner_.take_until(line_ends);
        } else if (first == '(') {
            return open_variation();
        } else if (first == ')' && !open_variations_.empty()) {
            close_variation();
        } else if (is_one_of(first, ")},")) {
            scanner_.advance();
        } else {
            return read_word(fold_width(scanner_.take_until(word_ends)));
        }
        return {};
    }

    Result<void> read_word(std::string_view word) {
        auto moves = split_word_(word);
        if (moves.empty() && is_result(word)) {
            if (open_variations_.empty()) text_.result = word;
            return {};
        }
        if (moves.empty()) {
            const std::string_view rest = without_number(word);
            const bool is_annotation =
                rest.starts_with('$') || rest.find_first_not_of("!?+-=#/") == std::string_view::npos;
            if (is_annotation) return {};
            if (rest != word) moves = split_word_(rest);
            if (moves.empty()) moves = take_spaced_move(rest);
            if (moves.empty() && skip_prose(rest)) return {};
            if (moves.empty()) moves.emplace_back(rest);
        }
        // Moves follow a line that was skipped as prose, so its first word was a bad move after all.
        if (!prose_.empty()) moves.insert(moves.begin(), std::exchange(prose_, {}));
        for (std::string& move : moves) {
            const auto added = text_.tree.add(cursor_.node, Seat::first, std::move(move));
            if (!added) return added.failure();
            cursor_ = {*added, true};
            text_.tree.comment(*added) = std::exchange(early_comment_, {});
        }
        line_has_moves_ = true;
        return {};
    }

    // Typesetters put spaces between the characters of a Chinese move: "马 8 进 7".
    std::vector<std::string> take_spaced_move(std::string_view start) {
        constexpr int most_gaps = 3;
        Scanner ahead = scanner_;
        std::string word(start);
        for (int gaps = 0; gaps < most_gaps && !ahead.take_any(" ").empty(); ++gaps) {
            word += fold_width(ahead.take_until(word_ends));
            if (auto moves = split_word_(word);
                moves.size() == 1 && to_code_points(word).size() < word.size()) {
                scanner_ = ahead;
                return moves;
            }
        }
        return {};
    }

    std::string_view without_number(std::string_view word) {
        const std::size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
        const std::size_t end = std::min(word.find_first_not_of(".:", digits), word.size());
        const std::string_view rest = word.substr(end);
        if (end == digits) return rest.empty() ? rest : word;
        // A date or a numbered heading is not a move number.
        if (digits <= 3 && (text_.tree.move_count() > 0 || word.substr(0, digits) == "1"))
            line_has_moves_ = true;
        return rest;
    }

    // Skips a title, an advertisement or a remark in parentheses, if the word starts one.
    bool skip_prose(std::string_view word) {
        if (line_has_moves_ || (cursor_.has_move && !open_variations_.empty())) return false;
        const std::string_view rest = scanner_.take_until(open_variations_.empty() ? line_ends : ")");
        if (!open_variations_.empty())
            add_comment(std::string(word).append(rest));
        else if (cursor_.has_move && prose_.empty())
            prose_ = word;
        return true;
    }

    Result<void> open_variation() {
        if (open_variations_.size() >= limits::nested_variations)
            return fail("The variations are nested more than {0} deep.", limits::nested_variations);
        scanner_.advance();
        open_variations_.push_back(cursor_);
        if (cursor_.has_move) cursor_ = {text_.tree[cursor_.node].parent, false};
        line_has_moves_ = false;
        return {};
    }

    void close_variation() {
        scanner_.advance();
        cursor_ = open_variations_.back();
        open_variations_.pop_back();
        add_comment(std::exchange(early_comment_, {}));
    }

    void add_comment(std::string_view written) {
        std::string& comment =
            cursor_.has_move || open_variations_.empty() ? text_.tree.comment(cursor_.node) : early_comment_;
        const std::string text = unescape_comment(written);
        if (!comment.empty() && !text.empty()) comment += '\n';
        comment += text;
    }

    Scanner scanner_;
    MoveSplitter split_word_;
    Movetext text_;
    Cursor cursor_;
    std::vector<Cursor> open_variations_;
    std::string early_comment_;  // before the first move of a variation
    std::string prose_;
    bool line_has_moves_ = false;
};

}  // namespace

std::vector<std::string_view> split_games(std::string_view text) {
    std::vector<std::size_t> starts;
    std::string first_tag;
    bool after_tags = true;
    for (Scanner scanner(text); scanner.take_any(pgn_blanks), !scanner.at_end();) {
        const std::size_t offset = scanner.offset();
        if (const auto tag = scan_tag(scanner)) {
            if (after_tags || tag->first == first_tag) {
                starts.push_back(offset);
                first_tag = tag->first;
            }
            after_tags = false;
        } else if (!starts.empty() && is_one_of(scanner.peek(), "{;")) {
            scan_comment(scanner);
            scanner.advance();
        } else {
            after_tags = true;
            scanner.advance();
            scanner.take_while(
                [](char character) { return character != '[' && character != '{' && character != ';'; });
        }
    }
    if (starts.empty()) return {text};
    starts.push_back(text.size());
    std::vector<std::string_view> games;
    for (std::size_t index = 0; index + 1 < starts.size(); ++index)
        games.push_back(text.substr(starts[index], starts[index + 1] - starts[index]));
    return games;
}

Facts read_tags(std::string_view game) {
    Facts tags;
    for (Scanner scanner(game);;) {
        scanner.take_any(pgn_blanks);
        if (is_one_of(scanner.peek(), "{;")) {
            scan_comment(scanner);
            scanner.advance();
            continue;
        }
        auto tag = scan_tag(scanner);
        if (!tag) return tags;
        tags.push_back(*std::move(tag));
    }
}

std::string take_tag(Facts& tags, std::string_view name) {
    const std::string wanted = to_lower(name);
    const auto found =
        std::ranges::find_if(tags, [&](const auto& tag) { return to_lower(tag.first) == wanted; });
    if (found == tags.end()) return {};
    std::string value(trim(found->second));
    tags.erase(found);
    if (value == "?" || value == "????.??.??") value.clear();
    return value;
}

Result<Movetext> read_moves(std::string_view game, MoveSplitter split_word) {
    return MovetextReader(game, split_word).read();
}

std::unique_ptr<Collection> collection_of(std::string text, PerSeat<std::string_view> player_tags,
                                          Result<Record> (*read)(std::string_view game)) {
    const auto title = [player_tags](std::string_view game) {
        Facts tags = read_tags(game);
        return record_title(
            {take_tag(tags, player_tags[Seat::first]), take_tag(tags, player_tags[Seat::second])},
            take_tag(tags, "Result"), take_tag(tags, "Event"), take_tag(tags, "Date"));
    };
    return text_collection(std::move(text), {split_games, title, read});
}

}  // namespace qiguan::pgn
