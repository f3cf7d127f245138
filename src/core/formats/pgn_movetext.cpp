// Reads the moves of one game into a tree.
#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/annotations.h"
#include "core/formats/lines.h"
#include "core/formats/pgn.h"
#include "core/formats/pgn_scanner.h"

namespace qiguan::pgn {
namespace {

constexpr CharacterSet separators = " \t\r\n\v\f\x1a,}";
constexpr std::string_view decimal_digits = "0123456789";
constexpr std::size_t most_glyphs_on_move = 16;
constexpr std::size_t most_omissions = 5;

bool is_result(std::string_view word) {
    const auto is_score = [](std::string_view score) {
        return parse_unsigned(score) || score == "1/2" || score == "0.5" || score == "½";
    };
    const std::string_view first = take_field(word, '-');
    return (first == "*" && word.empty()) || (is_score(first) && is_score(word));
}

std::string_view take_leading(std::string_view& word, std::string_view characters) {
    const std::string_view taken = word.substr(0, word.find_first_not_of(characters));
    word.remove_prefix(taken.size());
    return taken;
}

// A word without what may stand before a move: the last move's mark, a number, and dots for a missing move.
struct BareWord {
    std::string_view glyph;
    std::string_view number;
    std::string_view rest;
};

BareWord bare_word(std::string_view word) {
    BareWord bare{.glyph = take_leading(word, "!?")};
    std::string_view after = word;
    const bool in_words = after.starts_with("第");
    if (in_words) after.remove_prefix(std::string_view("第").size());
    const std::string_view digits = take_leading(after, decimal_digits);
    bool is_number = !in_words && (after.empty() || after.front() == '.' || after.front() == ':');
    for (const std::string_view unit : {"回合", "步", "手", "着"}) {
        if (!in_words || is_number || !after.starts_with(unit)) continue;
        after.remove_prefix(unit.size());
        is_number = true;
    }
    if (is_number) {
        bare.number = digits;
        word = after;
    }
    constexpr std::array<std::string_view, 5> dots{".", ":", "…", "⋯", "·"};
    for (const auto* dot = dots.begin(); dot != dots.end();)
        if (word.starts_with(*dot)) {
            word.remove_prefix(dot->size());
            dot = dots.begin();
        } else {
            ++dot;
        }
    bare.rest = word;
    return bare;
}

bool is_annotation(std::string_view word) {
    return word.starts_with('$') || word.find_first_not_of("!?+-=#/") == std::string_view::npos ||
           word == "±" || word == "∓" || word == "∞";
}

// What the words of a line are. Only its start is looked at.
struct LineSurvey {
    std::size_t moves = 0;
    std::size_t other_words = 0;
    bool starts_with_move = false;
    bool has_long_move = false;  // prose may well hold "a1", but hardly "h2e2"

    bool names_moves() const { return moves > 1 || has_long_move; }
    bool is_all_moves() const { return moves > 0 && other_words == 0; }
};

LineSurvey survey_line(std::string_view text, const Dialect& dialect, std::size_t most_words = 64) {
    LineSurvey survey;
    text = text.substr(0, limits::field_bytes);
    const auto length = std::ranges::find_if(text, [](char byte) { return byte == '\n' || byte == '\r'; });
    Scanner scanner({text.begin(), length});
    while (scanner.take_any(word_ends), !scanner.at_end() && survey.moves + survey.other_words < most_words) {
        const std::string word = fold_width(scanner.take_until(word_ends));
        std::string_view rest = bare_word(word).rest;
        if (is_annotation(rest) || is_result(word)) continue;
        // A label, such as "Red:", is part of a list of moves.
        rest.remove_prefix(rest.rfind(':') + 1);
        if (rest.empty()) continue;
        const std::size_t moves = dialect.split_word(rest).size();
        survey.starts_with_move |= moves > 0 && survey.other_words == 0;
        survey.has_long_move |= moves > 0 && rest.size() >= 4;
        survey.moves += moves;
        survey.other_words += moves == 0 ? 1 : 0;
    }
    return survey;
}

class MovetextReader {
public:
    MovetextReader(std::string_view game, const Dialect& dialect)
        : game_(game), scanner_(game), dialect_(dialect) {}

    Result<Movetext> read() {
        if (const auto read = read_tokens(); !read) return read.failure();
        if (!open_variations_.empty()) text_.omissions.push_back(msg("A variation is never closed."));
        read_after_result();
        return std::move(text_);
    }

private:
    struct Cursor {
        MoveTree::Id node = MoveTree::root;
        bool has_move = false;  // else the line has only just begun, after `node`
    };

    bool has_moves() const { return text_.tree.move_count() > 0; }

    Result<void> read_tokens() {
        for (bool at_line_start = true; text_.result.empty(); at_line_start = false) {
            const std::string_view gap = scanner_.take_any(separators);
            if (scanner_.at_end()) break;
            at_line_start |= gap.find('\n') != gap.npos || gap.find('\r') != gap.npos;
            if (at_line_start) line_has_moves_ = false;
            follows_gap_ = !gap.empty();
            if (scan_tag(scanner_)) {
                has_tags_ = true;
                continue;
            }
            auto done = at_line_start && starts_with_position() ? read_position() : read_token();
            if (!done) return done;
        }
        return {};
    }

    bool starts_with_position() const {
        if (has_moves() || !text_.position.empty() || !dialect_.find_position) return false;
        std::string_view start = scanner_.rest().substr(0, limits::field_bytes);
        return scanner_.peek() != '{' && scanner_.peek() != ';' &&
               dialect_.find_position(take_filled_line(start));
    }

    Result<void> read_position() {
        const auto found = dialect_.find_position(scanner_.take_until(line_ends));
        if (!found) return {};
        text_.position = found->position;
        const Scanner after = std::exchange(scanner_, Scanner(found->rest));
        const std::string_view whole = std::exchange(game_, found->rest);
        auto read = read_tokens();
        scanner_ = after;
        game_ = whole;
        return read;
    }

    Result<void> read_token() {
        const char first = scanner_.peek();
        if (first == ';' && semicolon_separates()) {
            scanner_.advance();
        } else if (first == '{' || first == ';') {
            add_comment(scan_comment(scanner_));
            if (first == '{' && scanner_.at_end())
                text_.omissions.push_back(msg("A comment is never closed."));
        } else if (first == '(' && skip_bracketed_number()) {
            line_has_moves_ = true;
        } else if (first == '%') {
            scanner_.take_until(line_ends);
        } else if (first == '(' && !has_moves()) {
            skip_title();
        } else if (first == '(') {
            return open_variation();
        } else if (first == ')') {
            scanner_.advance();
            if (!open_variations_.empty()) close_variation();
        } else {
            const std::string_view word = scanner_.take_until(word_ends);
            if (word.size() > longest_word)
                return fail("The moves have a word of more than {0} bytes.", longest_word);
            return read_word(word);
        }
        return {};
    }

    // In PGN a semicolon starts a comment. In typed text it is punctuation.
    bool semicolon_separates() const {
        Scanner ahead = scanner_;
        ahead.advance();
        ahead.take_any(spaces);
        const bool before_number = ahead.peek() >= '1' && ahead.peek() <= '9';
        const bool is_typed =
            scanner_.at_wide_character() || (!has_tags_ && (!follows_gap_ || before_number));
        return is_typed && ahead.peek() != ';' && starts_with_move(ahead.rest(), dialect_);
    }

    bool skip_bracketed_number() {
        Scanner ahead = scanner_;
        ahead.advance();
        if (ahead.take_any("0123456789").empty() || ahead.peek() != ')') return false;
        ahead.advance();
        if (!starts_with_move(ahead.rest(), dialect_)) return false;
        scanner_ = ahead;
        return true;
    }

    // A title in parentheses, which the moves may follow on the same line.
    void skip_title() {
        report_if_moves(scanner_.take_until(")\r\n"));
        if (scanner_.peek() == ')') scanner_.advance();
    }

    Result<void> read_word(std::string_view written) {
        const std::string word = fold_width(written);
        auto moves = dialect_.split_word(word);
        if (moves.empty() && is_result(word)) {
            // WXF marks a move with a star, so only a last one ends the game.
            const bool is_mark = word == "*" && !has_tags_ && starts_with_move(scanner_.rest(), dialect_);
            if (open_variations_.empty() && !is_mark) text_.result = word;
            return {};
        }
        if (moves.empty()) {
            auto [glyph, number, rest] = bare_word(word);
            // A date or a numbered heading is not a move number.
            if (!number.empty() && number.size() <= 3 && number != word && (has_moves() || number == "1"))
                line_has_moves_ = true;
            if (is_annotation(rest)) {
                add_glyph(std::string(glyph).append(rest));
                return {};
            }
            add_glyph(glyph);
            if (skip_label(rest)) return {};
            if (rest != word) moves = dialect_.split_word(rest);
            if (moves.empty()) moves = take_spaced_move(rest);
            if (moves.empty() && skip_prose(rest, written)) return {};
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
        add_glyph(std::string_view(word).substr(word.find_last_not_of("!?") + 1));
        line_has_moves_ = true;
        return {};
    }

    // Drops "Red:" or "棋谱:" from the front of a move. True if the word is only such a label.
    bool skip_label(std::string_view& word) const {
        const std::size_t colon = word.rfind(':');
        if (colon == std::string_view::npos) return false;
        if (colon + 1 == word.size()) return survey_line(scanner_.rest(), dialect_, 2).is_all_moves();
        if (const std::string_view rest = bare_word(word.substr(colon + 1)).rest;
            !rest.empty() && !dialect_.split_word(rest).empty())
            word = rest;
        else if (rest.empty())
            return starts_with_move(scanner_.rest(), dialect_);
        return false;
    }

    // Typesetters put spaces between the characters of a Chinese move: "马 8 进 7".
    std::vector<std::string> take_spaced_move(std::string_view start) {
        constexpr int most_gaps = 3;
        Scanner ahead = scanner_;
        std::string word(start);
        for (int gaps = 0; gaps < most_gaps && !ahead.take_any(spaces).empty(); ++gaps) {
            word += fold_width(ahead.take_until(word_ends).substr(0, limits::field_bytes));
            if (auto moves = dialect_.split_word(word);
                moves.size() == 1 && to_code_points(word).size() < word.size()) {
                scanner_ = ahead;
                return moves;
            }
        }
        return {};
    }

    // Skips a title, an advertisement or a remark in parentheses, if the word starts one.
    bool skip_prose(std::string_view word, std::string_view written) {
        if (line_has_moves_ || (cursor_.has_move && !open_variations_.empty())) return false;
        if (!open_variations_.empty()) {
            add_comment(std::string(word).append(scanner_.take_until(")")));
            return true;
        }
        if (!has_moves() && skip_to_moves()) return true;
        const LineSurvey rest = survey_line(scanner_.rest(), dialect_);
        const bool resembles_move = word.size() <= 5 && word.find_first_of(decimal_digits) != word.npos;
        if (has_moves() && rest.other_words == 0 && (rest.moves > 0 || resembles_move)) return false;
        if (resembles_move && rest.is_all_moves()) return false;
        const std::string_view skipped = scanner_.take_until(line_ends);
        report_if_moves({written.data(), skipped.data() + skipped.size()});
        if (cursor_.has_move && prose_.empty()) prose_ = word;
        return true;
    }

    // Skips words such as "The game went:" or "position startpos moves", if only moves follow them.
    bool skip_to_moves() {
        constexpr int longest_label = 6;
        Scanner ahead = scanner_;
        for (int words = 0; words < longest_label && !ahead.take_any(spaces).empty(); ++words) {
            const std::string word = fold_width(ahead.take_until(word_ends).substr(0, limits::field_bytes));
            if (word != "moves" && !word.ends_with(':')) continue;
            if (!survey_line(ahead.rest(), dialect_).is_all_moves()) return false;
            scanner_ = ahead;
            return true;
        }
        return false;
    }

    void report_if_moves(std::string_view skipped) {
        if (text_.omissions.size() < most_omissions && survey_line(skipped, dialect_).names_moves())
            text_.omissions.push_back(msg("Line {0} of the game is not read, though it has moves: {1}",
                                          line_number_of(skipped, game_), excerpt(skipped)));
    }

    void read_after_result() {
        while (scanner_.take_any(separators), !scanner_.at_end() && text_.omissions.size() < most_omissions) {
            if (scanner_.peek() == '{')
                add_comment(scan_comment(scanner_));
            else
                report_if_moves(scanner_.take_until("{\r\n"));
        }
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
        cursor_ = open_variations_.back();
        open_variations_.pop_back();
        if (!early_comment_.empty()) add_comment(std::exchange(early_comment_, {}));
    }

    void add_comment(std::string_view written) {
        append_comment(
            cursor_.has_move || open_variations_.empty() ? text_.tree.comment(cursor_.node) : early_comment_,
            unescape_comment(written));
    }

    // A row of dashes or equals signs is a ruled line, or stands for a missing move.
    void add_glyph(std::string_view glyph) {
        constexpr std::size_t longest_glyph = 4;
        const bool is_rule = glyph.find_first_not_of('-') == glyph.npos || glyph.starts_with("==");
        if (is_rule || glyph.size() > longest_glyph || !cursor_.has_move) return;
        Properties& properties = text_.tree.properties(cursor_.node);
        if (properties.empty()) properties.push_back({std::string(glyphs_property)});
        if (properties[0].values.size() < most_glyphs_on_move) properties[0].values.emplace_back(glyph);
    }

    // Chinese moves may be run together, a whole game in one word.
    static constexpr std::size_t longest_word = 16 * limits::field_bytes;

    std::string_view game_;
    Scanner scanner_;
    Dialect dialect_;
    Movetext text_;
    Cursor cursor_;
    std::vector<Cursor> open_variations_;
    std::string early_comment_;  // before the first move of a variation
    std::string prose_;
    bool line_has_moves_ = false;
    bool has_tags_ = false;
    bool follows_gap_ = false;
};

}  // namespace

void Movetext::report_to(Record& record) const {
    for (const Message& omission : omissions) record.omit(omission);
    if (record.result.empty()) record.result = result;
}

Result<Movetext> read_moves(std::string_view game, const Dialect& dialect) {
    return MovetextReader(game, dialect).read();
}

bool starts_with_move(std::string_view line, const Dialect& dialect) {
    constexpr std::size_t start_bytes = 256;
    return survey_line(line.substr(0, start_bytes), dialect, 1).starts_with_move;
}

void copy_notes(const MoveTree::Node& written, MoveTree& tree, MoveTree::Id id) {
    tree.properties(id) = written.properties;
    if (!written.comment.empty()) read_comment(tree, id, written.comment);
}

}  // namespace qiguan::pgn
