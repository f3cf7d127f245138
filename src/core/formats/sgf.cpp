#include "core/formats/sgf.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace qiguan::sgf {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::size_t most_values_in_node = 100'000;
constexpr std::size_t longest_name = 32;

bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool is_name_letter(char letter) {
    return is_capital(letter) || (letter >= 'a' && letter <= 'z');
}

std::string_view after_blanks(std::string_view text) {
    while (!text.empty() && static_cast<unsigned char>(text.front()) <= ' ') text.remove_prefix(1);
    return text;
}

std::size_t name_length(std::string_view text) {
    return std::ranges::find_if_not(text, is_name_letter) - text.begin();
}

bool starts_property(std::string_view text) {
    const std::size_t length = name_length(text.substr(0, longest_name));
    return length > 0 && after_blanks(text.substr(length)).starts_with('[');
}

bool starts_syntax(std::string_view text) {
    text = after_blanks(text);
    return text.empty() || std::string_view("[;()").find(text.front()) != npos || starts_property(text);
}

// The text begins with a round bracket. Some writers leave out the first semicolon.
bool starts_game(std::string_view text) {
    text = after_blanks(text.substr(1));
    if (text.starts_with(';')) return starts_syntax(text.substr(1));
    return starts_property(text) && is_capital(text.front()) && name_length(text) <= 2;
}

// The index of the bracket that closes the value at the start of the text, or npos. Servers forget to escape
// chat such as "name [1k]: hi", so a bracket that closes an inner one ends the value only if SGF follows.
// The same test settles a bracket or a backslash that may be the second half of an undecoded character.
std::size_t value_end(std::string_view text) {
    bool inner = false;
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (text[at] == '[') inner = true;
        if (text[at] != '\\' && text[at] != ']') continue;
        const bool after_damage = text.substr(0, at).ends_with(undecoded_byte);
        const std::string_view rest = text.substr(at + 1);
        if (text[at] == '\\') {
            ++at;
            if (after_damage && rest.starts_with(']') && starts_syntax(rest.substr(1))) return at;
        } else if (!(std::exchange(inner, false) || after_damage) || starts_syntax(rest)) {
            return at;
        }
    }
    return npos;
}

std::size_t game_length(std::string_view text) {
    std::size_t depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '[') {
            const std::size_t end = value_end(text.substr(at));
            if (end == npos) break;
            at += end;
        } else if (text[at] == '(') {
            ++depth;
        } else if (text[at] == ')' && --depth == 0) {
            return at + 1;
        }
    }
    return text.size();
}

char without_control(char letter) {
    const bool control = static_cast<unsigned char>(letter) < ' ' || letter == '\x7f';
    return control && letter != '\n' && letter != '\t' ? ' ' : letter;
}

std::string unescaped(std::string_view raw) {
    const auto is_plain = [](char letter) {
        return letter != '\\' && letter != '\r' && without_control(letter) == letter;
    };
    if (std::ranges::all_of(raw, is_plain)) return std::string(raw);
    std::string text;
    for (std::size_t at = 0; at < raw.size(); ++at) {
        const bool escaped = raw[at] == '\\' && at + 1 < raw.size();
        if (escaped) ++at;
        if (raw[at] != '\n' && raw[at] != '\r') {
            text += without_control(raw[at]);
            continue;
        }
        if (raw.substr(at, 2) == "\r\n" || raw.substr(at, 2) == "\n\r") ++at;
        if (!escaped) text += '\n';
    }
    return text;
}

std::string short_name(std::string_view written) {
    std::string capitals;
    std::ranges::copy_if(written, std::back_inserter(capitals), is_capital);
    return capitals.empty() ? to_upper(written) : capitals;
}

std::string_view encoding_label(std::string_view bytes) {
    for (const std::string_view start : {"CA[", "ca["}) {
        const std::size_t at = bytes.find(start);
        if (at == npos) continue;
        const std::string_view rest = bytes.substr(at + start.size(), longest_name);
        return rest.substr(0, rest.find(']'));
    }
    return {};
}

bool names_utf8(std::string_view label) {
    const std::string name = to_lower(trim(label));
    return name == "utf-8" || name == "utf8";
}

bool labels_only_utf8(std::string_view bytes) {
    for (std::size_t at = bytes.find("CA["); at != npos; at = bytes.find("CA[", at + 1))
        if (!names_utf8(encoding_label(bytes.substr(at)))) return false;
    return true;
}

// Where the next root node begins in undecoded bytes, or npos. Brackets cannot be matched yet, but "(;" is
// never part of a multi-byte character.
std::size_t next_root(std::string_view bytes, std::size_t from) {
    constexpr std::size_t node_sample_bytes = 200;
    constexpr std::array<std::string_view, 6> root_marks{"GM[", "FF[", "SZ[", "CA[", "PB[", "EV["};
    for (std::size_t at = bytes.find("(;", from); at != npos; at = bytes.find("(;", at + 1)) {
        std::string_view node = bytes.substr(at + 2, node_sample_bytes);
        node = node.substr(0, node.find(';'));
        if (std::ranges::any_of(root_marks, [&](std::string_view mark) { return node.find(mark) != npos; }))
            return at;
    }
    return npos;
}

// A collection is often several files joined, so each run of games with the same CA is decoded by itself.
std::string decode_games(const Source& source) {
    const std::string_view bytes = source.bytes;
    std::string text;
    std::size_t run_start = 0;
    std::string_view run_label;
    // Whatever stands before the first game is decoded with it.
    const std::size_t first_root = std::min(next_root(bytes, 0), bytes.size());
    for (std::size_t start = 0, end = 0; start != npos; start = end) {
        end = next_root(bytes, std::max(start, first_root) + 1);
        const std::string_view label = encoding_label(bytes.substr(start, end - start));
        if (start > 0 && label != run_label) {
            text += source.decode(std::string(bytes.substr(run_start, start - run_start)), run_label);
            run_start = start;
        }
        run_label = label;
    }
    return text + source.decode(std::string(bytes.substr(run_start)), run_label);
}

}  // namespace

bool Node::has(std::string_view name) const {
    return std::ranges::find(properties, name, &Property::name) != properties.end();
}

std::string_view Node::value(std::string_view name) const {
    const auto found = std::ranges::find(properties, name, &Property::name);
    return found == properties.end() ? std::string_view() : found->values.front();
}

std::string decode(Source source) {
    const std::string_view bytes = source.bytes;
    const bool needs_label = source.encoding.empty() && bytes.find('\0') == npos &&
                             !bytes.starts_with("\ufeff") && !(is_utf8(bytes) && labels_only_utf8(bytes));
    std::string text = needs_label ? decode_games(source) : source.take_text();
    // Typed with an input method, brackets and all.
    if (text.find('[') == npos && text.find("［") != npos) return fold_width(text);
    return text;
}

std::vector<std::string_view> find_games(std::string_view text) {
    std::vector<std::string_view> games;
    for (std::size_t at = text.find('('); at != npos && games.size() <= limits::collection_games;
         at = text.find('(')) {
        text.remove_prefix(at);
        const bool found = starts_game(text);
        if (found) games.push_back(text.substr(0, game_length(text)));
        text.remove_prefix(found ? games.back().size() : 1);
    }
    return games;
}

std::string labelled_as_utf8(std::string_view game) {
    std::string text(game);
    const Node root = root_of(game);
    if (!root.has("CA") || names_utf8(root.value("CA"))) return text;
    const std::string label = "[" + std::string(root.value("CA")) + "]";
    const std::size_t at = text.find(label);
    return at == npos ? text : text.replace(at, label.size(), "[UTF-8]");
}

Node root_of(std::string_view game) {
    Reader reader(game);
    for (auto step = reader.next(); step && *step == Reader::Step::open;) step = reader.next();
    return std::move(reader.node());
}

Result<Reader::Step> Reader::next() {
    while (!rest_.empty()) {
        const char mark = rest_.front();
        if (mark == '(') {
            // The game's own bracket is no variation.
            if (depth_++ > limits::nested_variations)
                return fail("The variations are nested more than {0} deep.", limits::nested_variations);
            rest_.remove_prefix(1);
            return Step::open;
        }
        if (mark == ')' && depth_ > 0) {
            rest_.remove_prefix(--depth_ == 0 ? rest_.size() : 1);
            return Step::close;
        }
        if (mark != '[' && !is_name_letter(mark)) {
            rest_.remove_prefix(1);
            continue;
        }
        if (const auto read = read_node(); !read) return read.failure();
        if (!node_.properties.empty()) return Step::node;
    }
    return Step::end;
}

Result<void> Reader::read_node() {
    node_.properties.clear();
    std::string_view name;
    std::size_t values = 0;
    while (!rest_.empty() && rest_.front() != ';' && rest_.front() != '(' && rest_.front() != ')') {
        if (static_cast<unsigned char>(rest_.front()) <= ' ') {
            rest_ = after_blanks(rest_);
            continue;
        }
        if (rest_.front() != '[') {
            const std::size_t length = name_length(rest_);
            if (length > 0) name = rest_.substr(0, length);
            rest_.remove_prefix(std::max<std::size_t>(length, 1));
            continue;
        }
        const std::size_t end = value_end(rest_);
        if (end == npos) return fail("Line {0} of the game opens a [ that is never closed.", line_number());
        if (++values > most_values_in_node)
            return fail("Line {0} of the game has a node with more than {1} values.", line_number(),
                        most_values_in_node);
        if (!name.empty()) node_.properties.push_back({short_name(std::exchange(name, {}))});
        if (node_.properties.empty())
            return fail("Line {0} of the game has a value without a name: {1}", line_number(),
                        excerpt(rest_.substr(0, end + 1)));
        node_.properties.back().values.push_back(unescaped(rest_.substr(1, end - 1)));
        rest_.remove_prefix(end + 1);
    }
    return {};
}

std::size_t Reader::line_number() const {
    return 1 + std::ranges::count(game_.substr(0, game_.size() - rest_.size()), '\n');
}

std::string property(std::string_view name, std::string_view value) {
    std::string text = std::string(name) + '[';
    for (const char letter : value) {
        // A soft line break keeps `value_end` from taking the escape for half of a damaged character.
        if (letter == ']' && text.ends_with(undecoded_byte)) text += "\\\n";
        if (letter == '\\' || letter == ']') text += '\\';
        // An opening bracket needs no escape, but with one no reader can take it for an inner value.
        if (letter == '[') text += '\\';
        text += without_control(letter);
    }
    return text + ']';
}

std::string properties_text(const Properties& properties) {
    std::string text;
    for (const auto& [name, values] : properties) {
        if (!std::ranges::all_of(name, is_capital)) continue;
        text += name;
        for (const std::string& value : values) text += property("", value);
    }
    return text;
}

}  // namespace qiguan::sgf
