#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/formats/annotations.h"
#include "core/formats/pgn.h"

namespace qiguan::pgn {
namespace {

std::string tag_line(std::string_view name, std::string_view value) {
    const auto is_letter = [](char character) {
        return (character >= 'A' && character <= 'Z') || (character >= 'a' && character <= 'z') ||
               (character >= '0' && character <= '9');
    };
    std::string line = "[";
    for (const char character : name) line += is_letter(character) ? character : '_';
    line += " \"";
    for (const char character : printable(value)) {
        if (character == '"' || character == '\\') line += '\\';
        line += character;
    }
    return line + "\"]\n";
}

// A first "!" or "?" is joined to the move.
std::string glyphs_text(const Properties& properties) {
    const Property* written = find_property(properties, glyphs_property);
    if (!written) return std::string(glyph_of(properties));
    const bool is_joined = written->values.front().find_first_not_of("!?") == std::string::npos;
    return (is_joined ? "" : " ") + join(written->values, " ");
}

class MovetextWriter {
public:
    MovetextWriter(const MoveTree& tree, const MoveFormatter& format_move)
        : tree_(tree), format_move_(format_move) {}

    std::string write(int first_number, std::string_view result, const RoundEnd& ends_round) {
        add_comment(MoveTree::root);
        // A stack: after a move come its alternatives, each a whole line in parentheses, and then its
        // continuation.
        std::vector<Pending> stack{{Pending::move, tree_[MoveTree::root].first_child, first_number}};
        while (!stack.empty()) {
            const auto [kind, id, number] = stack.back();
            stack.pop_back();
            if (id == MoveTree::none) continue;
            if (kind == Pending::close) {
                text_ += ')';
                needs_number_ = true;
                continue;
            }
            const MoveTree::Node& node = tree_[id];
            add_move(id, number, kind == Pending::variation);
            const Pending alternative{Pending::variation, node.next_sibling, number};
            const bool is_last = ends_round ? ends_round(node) : node.seat == Seat::second;
            const Pending continuation{Pending::move, node.first_child, is_last ? number + 1 : number};
            if (kind == Pending::move)
                stack.insert(stack.end(), {continuation, alternative});
            else
                stack.insert(stack.end(), {alternative, {Pending::close, id, number}, continuation});
        }
        add(result);
        return text_ + '\n';
    }

private:
    struct Pending {
        enum Kind : std::uint8_t { move, variation, close };
        Kind kind;
        MoveTree::Id id;
        int number;
    };

    void add(std::string_view words) {
        constexpr std::size_t line_bytes = 79;
        if (text_.size() - line_start_ + words.size() >= line_bytes && !text_.empty()) {
            text_ += '\n';
            line_start_ = text_.size();
        } else if (!text_.empty()) {
            text_ += ' ';
        }
        text_ += words;
    }

    void add_move(MoveTree::Id id, int number, bool opens_variation) {
        std::string words = opens_variation ? "(" : "";
        if (tree_[id].seat == Seat::first)
            words += std::to_string(number) + ". ";
        else if (needs_number_ || opens_variation)
            words += std::to_string(number) + "... ";
        add(words + format_move_(tree_[id]) + glyphs_text(tree_[id].properties));
        needs_number_ = false;
        add_comment(id);
    }

    void add_comment(MoveTree::Id id) {
        const std::string comment = comment_with_marks(tree_[id], false);
        if (comment.empty()) return;
        add("{" + escape_comment(comment, "{}") + "}");
        needs_number_ = true;
    }

    const MoveTree& tree_;
    const MoveFormatter& format_move_;
    std::string text_;
    std::size_t line_start_ = 0;
    bool needs_number_ = true;  // so the second seat's move needs its number again
};

}  // namespace

std::string write_game(const Facts& tags, const MoveTree& tree, const MoveFormatter& format_move,
                       std::string_view result, int first_number, const RoundEnd& ends_round) {
    std::string text;
    for (const auto& [name, value] : tags) text += tag_line(name, value);
    return text + '\n' + MovetextWriter(tree, format_move).write(first_number, result, ends_round);
}

std::string escape_comment(std::string_view text, std::string_view special) {
    std::string escaped;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char character = text[at];
        if (special.find(character) != std::string_view::npos || text.substr(at, 2) == "&#")
            escaped += "&#" + std::to_string(character) + ";";
        else
            escaped += static_cast<unsigned char>(character) < ' ' && character != '\n' ? ' ' : character;
    }
    return escaped;
}

std::string unescape_comment(std::string_view text) {
    constexpr std::size_t longest_reference = 6;
    std::string plain;
    while (!text.empty()) {
        const std::size_t end = text.starts_with("&#") ? text.substr(0, longest_reference).find(';') : 0;
        const int code =
            end > 2 && end < longest_reference ? parse_int(text.substr(2, end - 2)).value_or(0) : 0;
        if (code >= ' ' && code <= '~') {
            plain += static_cast<char>(code);
            text.remove_prefix(end + 1);
            continue;
        }
        if (text.starts_with("\r\n")) text.remove_prefix(1);
        const char character = text.front() == '\r' ? '\n' : text.front();
        plain += static_cast<unsigned char>(character) < ' ' && character != '\n' ? ' ' : character;
        text.remove_prefix(1);
    }
    return std::string(trim(plain));
}

}  // namespace qiguan::pgn
