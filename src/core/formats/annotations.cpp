#include "core/formats/annotations.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/lines.h"

namespace qiguan {
namespace {

constexpr std::array<std::string_view, 6> mark_shapes{"TR", "SQ", "CR", "MA", "SL", "LB"};
// In the order of `move_glyphs`, which is also that of PGN's $1 to $6.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> sgf_glyphs{
    {{"TE", "1"}, {"BM", "1"}, {"TE", "2"}, {"BM", "2"}, {"IT", ""}, {"DO", ""}}};

bool is_mark(std::string_view name) {
    return std::ranges::count(mark_shapes, name) > 0;
}

std::string_view glyph_in(std::string_view written) {
    for (std::size_t index = 0; index < move_glyphs.size(); ++index)
        if (written == move_glyphs[index] || written == "$" + std::to_string(index + 1))
            return move_glyphs[index];
    return {};
}

// Two letters from the top left, or in Othello a letter and a digit.
std::optional<Point> marked_point(std::string_view text) {
    const std::string plain = to_lower(trim(text));
    const auto is_letter = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    if (plain.size() != 2 || !is_letter(plain[0])) return std::nullopt;
    if (plain[1] >= '1' && plain[1] <= '9') return Point{plain[0] - 'a', plain[1] - '1'};
    return is_letter(plain[1]) ? std::optional(Point{plain[0] - 'a', plain[1] - 'a'}) : std::nullopt;
}

std::string marked_point_text(Point point) {
    return {static_cast<char>('a' + point.x), static_cast<char>('a' + point.y)};
}

// A label, a point, or the points of a rectangle.
std::vector<Mark> marks_in(const std::string& shape, std::string_view value) {
    const auto from = marked_point(take_field(value, ':'));
    if (from && shape == "LB") return {{*from, shape, std::string(value)}};
    const auto to = value.empty() ? from : marked_point(value);
    std::vector<Mark> marks;
    if (!from || !to) return marks;
    for (int y = std::min(from->y, to->y); y <= std::max(from->y, to->y); ++y)
        for (int x = std::min(from->x, to->x); x <= std::max(from->x, to->x); ++x)
            marks.push_back({{x, y}, shape});
    return marks;
}

void add_value(Properties& properties, std::string_view name, std::string value) {
    auto found = std::ranges::find(properties, name, &Property::name);
    if (found == properties.end()) found = properties.insert(found, {std::string(name)});
    found->values.push_back(std::move(value));
}

void drop_empty(Properties& properties) {
    std::erase_if(properties, [](const Property& property) { return property.values.empty(); });
}

}  // namespace

std::string_view glyph_of(const Properties& properties) {
    for (const auto& [name, values] : properties) {
        if (name == glyphs_property)
            for (const std::string& value : values)
                if (!glyph_in(value).empty()) return glyph_in(value);
        for (std::size_t index = 0; index < sgf_glyphs.size(); ++index)
            if (name == sgf_glyphs[index].first && (sgf_glyphs[index].second == "2") == (values[0] == "2"))
                return move_glyphs[index];
    }
    return {};
}

void set_glyph(Properties& properties, std::string_view glyph, bool for_sgf) {
    for (auto& [name, values] : properties) {
        if (name == glyphs_property)
            std::erase_if(values, [](const std::string& value) { return !glyph_in(value).empty(); });
        if (name == "TE" || name == "BM" || name == "IT" || name == "DO") values.clear();
    }
    drop_empty(properties);
    const auto* found = std::ranges::find(move_glyphs, glyph);
    if (found == move_glyphs.end()) return;
    const auto [name, value] = sgf_glyphs[found - move_glyphs.begin()];
    add_value(properties, for_sgf ? name : glyphs_property, std::string(for_sgf ? value : glyph));
}

std::vector<Mark> marks_of(const Properties& properties) {
    // A label hides a shape on the same point.
    std::map<std::pair<int, int>, Mark> by_point;
    for (const auto& [name, values] : properties) {
        if (!is_mark(name)) continue;
        for (const std::string& value : values)
            for (Mark& mark : marks_in(name, value))
                if (Mark& kept = by_point[{mark.point.y, mark.point.x}]; kept.label.empty())
                    kept = std::move(mark);
    }
    std::vector<Mark> marks;
    marks.reserve(by_point.size());
    for (auto& [point, mark] : by_point) marks.push_back(std::move(mark));
    return marks;
}

void set_mark(Properties& properties, const Mark& mark) {
    for (auto& [name, values] : properties) {
        if (!is_mark(name)) continue;
        for (std::string& value : std::exchange(values, {})) {
            std::vector<Mark> marks = marks_in(name, value);
            if (std::erase_if(marks, [&](const Mark& old) { return old.point == mark.point; }) == 0)
                values.push_back(std::move(value));
            else
                for (const Mark& rest : marks) values.push_back(marked_point_text(rest.point));
        }
    }
    drop_empty(properties);
    if (mark.shape.empty()) return;
    add_value(properties, mark.shape,
              marked_point_text(mark.point) + (mark.shape == "LB" ? ":" + mark.label : ""));
}

std::string comment_with_marks(const MoveTree::Node& node, bool with_glyphs) {
    std::string text = node.comment;
    for (const auto& [name, values] : node.properties) {
        if (!is_mark(name) && !(with_glyphs && name == glyphs_property)) continue;
        text += (text.empty() ? "[%" : " [%") + name;
        for (const std::string& value : values) {
            text += ' ';
            for (const char letter : printable(value))
                text += letter == ' ' || letter == '[' || letter == ']' ? '_' : letter;
        }
        text += ']';
    }
    return text;
}

void read_comment(MoveTree& tree, MoveTree::Id id, std::string_view text) {
    Properties found;
    while (text.ends_with(']') && found.size() <= mark_shapes.size()) {
        const std::size_t open = text.rfind("[%");
        if (open == std::string_view::npos || text.size() - open > limits::field_bytes) break;
        const auto words = split_words(text.substr(open + 2, text.size() - open - 3));
        if (words.size() < 2 || (!is_mark(words[0]) && words[0] != glyphs_property)) break;
        found.push_back({std::string(words[0]), {words.begin() + 1, words.end()}});
        text = trim(text.substr(0, open));
    }
    tree.comment(id) = text;
    tree.properties(id).insert(tree.properties(id).end(), found.rbegin(), found.rend());
}

void append_comment(std::string& comment, std::string_view text) {
    if (!comment.empty() && !text.empty()) comment += '\n';
    comment += text;
}

MoveTree moves_only(const MoveTree& tree) {
    struct Place {
        MoveTree::Id copy = MoveTree::root;
        bool awaits_move = false;
    };
    MoveTree moves;
    std::vector<Place> places(tree.size());
    std::string waiting;
    for (MoveTree::Id id = MoveTree::root; id != MoveTree::none; id = tree.next_below(id)) {
        const MoveTree::Node& node = tree[id];
        Place& place = places[id];
        if (id != MoveTree::root) {
            place = places[node.parent];
            place.awaits_move |= tree[node.parent].first_child != id;
        }
        // It cannot refuse: the copy is no larger than the tree.
        if (!node.action.empty()) place = {*moves.add(place.copy, node.seat, node.action)};
        append_comment(waiting, node.comment);
        if (place.awaits_move && node.first_child != MoveTree::none) continue;
        append_comment(moves.comment(place.copy), std::exchange(waiting, {}));
        Properties& properties = moves.properties(place.copy);
        properties.insert(properties.end(), node.properties.begin(), node.properties.end());
    }
    return moves;
}

}  // namespace qiguan
