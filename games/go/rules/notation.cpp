#include "games/go/rules/notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace qiguan::go {
namespace {

constexpr std::string_view column_letters = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
constexpr int most_captures = 1'000'000;

Result<void> read_row(std::string_view row, int y, Diagram& diagram) {
    int x = 0;
    while (!row.empty() && x <= diagram.size) {
        const auto digits = std::min(row.find_first_not_of("0123456789"), row.size());
        if (digits > 0) {
            x += std::min(parse_int(row.substr(0, digits)).value_or(most_points), most_points);
            row.remove_prefix(digits);
            continue;
        }
        const char mark = row.front();
        if (std::string_view("xo.+").find(mark) == std::string_view::npos)
            return fail("Row {0} of the position may hold only X, O, dots and numbers.", diagram.size - y);
        if (x < diagram.size && (mark == 'x' || mark == 'o'))
            diagram.put(vertex_at(x, y), mark == 'x' ? Stone::black : Stone::white);
        ++x;
        row.remove_prefix(1);
    }
    if (x != diagram.size)
        return fail("Row {0} of the position does not have {1} points.", diagram.size - y, diagram.size);
    return {};
}

// The side to move, the ko and the captures, as far as they are given.
Result<void> read_fields(std::span<const std::string_view> fields, Diagram& diagram) {
    if (fields.empty()) return {};
    if (fields[0] == "w" || fields[0] == "o" || fields[0] == "white")
        diagram.turn = Stone::white;
    else if (fields[0] != "b" && fields[0] != "x" && fields[0] != "black")
        return fail("go|The side to move is b or w, not \"{0}\".", excerpt(fields[0]));
    if (fields.size() > 1 && fields[1] != "-") {
        const auto ko = read_point(fields[1], diagram.size);
        if (!ko) return ko.failure();
        if (Board(diagram).at(*ko) != Stone::empty || Board(diagram).stones_taken_by(*ko) != 1)
            return fail("There is no ko at {0}.", vertex_name(*ko, diagram.size));
        diagram.ko = *ko;
    }
    if (fields.size() <= 2) return {};
    for (const Color side : both_colors) {
        const auto count =
            fields.size() == 4 ? parse_int(fields[side == Color::first ? 2 : 3]) : std::nullopt;
        if (!count || *count < 0 || *count > most_captures)
            return fail("A position ends with two numbers: the captures by Black and by White.");
        diagram.captures[side] = *count;
    }
    return {};
}

}  // namespace

std::string vertex_name(Vertex vertex, int size) {
    if (vertex == pass) return "pass";
    return column_letters[column_of(vertex)] + std::to_string(size - row_of(vertex));
}

std::string vertex_names(const VertexSet& vertices, int size) {
    std::vector<std::string> names;
    for (const Vertex vertex : vertices) names.push_back(vertex_name(vertex, size));
    return join(names, " ");
}

Result<Vertex> read_point(std::string_view name, int size) {
    const std::string upper = to_upper(name);
    const bool shaped = upper.size() >= 2 && upper[0] >= 'A' && upper[0] <= 'Z' && upper[1] != '+';
    const auto row = shaped ? parse_int(upper.substr(1)) : std::nullopt;
    if (!row) return fail("\"{0}\" is not a point. Give a column and a row, such as D4.", excerpt(name));
    if (upper[0] == 'I') return fail("There is no column I: the letters go from H to J.");
    const auto column = static_cast<int>(column_letters.find(upper[0]));
    if (column >= size || *row < 1 || *row > size)
        return fail("{0} is off the board, which runs from A1 to {1}.", excerpt(upper),
                    vertex_name(vertex_at(size - 1, 0), size));
    return vertex_at(column, size - *row);
}

Result<Vertex> read_move(std::string_view name, int size) {
    if (to_lower(name) == "pass") return pass;
    return read_point(name, size);
}

std::string position_text(const Diagram& diagram) {
    std::vector<std::string> rows(diagram.size);
    for (int y = 0; y < diagram.size; ++y) {
        int gap = 0;
        for (int x = 0; x < diagram.size; ++x) {
            const bool black = diagram.stones.first.contains(vertex_at(x, y));
            if (!black && !diagram.stones.second.contains(vertex_at(x, y))) {
                ++gap;
                continue;
            }
            if (gap > 0) rows[y] += std::to_string(std::exchange(gap, 0));
            rows[y] += black ? 'X' : 'O';
        }
        if (gap > 0) rows[y] += std::to_string(gap);
    }
    return fmt::format("{} {} {} {} {}", join(rows, "/"), diagram.turn == Stone::black ? 'b' : 'w',
                       diagram.ko == nowhere ? "-" : vertex_name(diagram.ko, diagram.size),
                       diagram.captures.first, diagram.captures.second);
}

Result<Diagram> read_position(std::string_view text) {
    if (text.size() > limits::field_bytes)
        return fail("The position is longer than {0} bytes.", limits::field_bytes);
    const std::string folded = to_lower(fold_width(text));
    const auto [grid, rest] = split_first_word(folded);
    const auto row_count = std::ranges::count(grid, '/') + 1;
    if (row_count < smallest_size || row_count > largest_size)
        return fail("A Go position has 5 to 19 rows with / between them; this one has {0}.", row_count);
    Diagram diagram{.size = static_cast<int>(row_count)};
    const auto rows = split(grid, '/');
    for (int y = 0; y < diagram.size; ++y)
        if (const auto read = read_row(rows[y], y, diagram); !read) return read.failure();
    if (const Vertex stone = stone_without_liberty(Board(diagram)); stone != nowhere)
        return fail("The group at {0} has no liberty.", vertex_name(stone, diagram.size));
    if (const auto read = read_fields(split_words(rest), diagram); !read) return read.failure();
    return diagram;
}

Vertex stone_without_liberty(const Board& board) {
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex)
        if (is_stone(board.at(vertex)) && board.liberty_count(vertex) == 0) return vertex;
    return nowhere;
}

std::string points_text(double points) {
    return fmt::format("{:g}", points + 0.0);  // adding zero turns -0 into 0
}

Message side_name(Color side) {
    return side == Color::first ? msg("go|Black") : msg("go|White");
}

}  // namespace qiguan::go
