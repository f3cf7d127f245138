#include "games/junqi/common/rules/layout.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/base/text.h"
#include "games/junqi/common/rules/names.h"

namespace qiguan::junqi {
namespace {

constexpr int half_size = square_count / 2;
constexpr int front_rank = rank_count / 2 - 1;
constexpr int mine_ranks = 2;

// Red's points in the order of a layout, with the camps.
constexpr Square half_square(int index) {
    return square_at(index % file_count, front_rank - index / file_count);
}

constexpr auto red_layout_squares = [] {
    std::array<Square, army_size> squares{};
    for (int index = 0, count = 0; index < half_size; ++index)
        if (!has(camps, half_square(index))) squares[count++] = half_square(index);
    return squares;
}();

LayoutPoints points_of(Army army) {
    LayoutPoints points;
    for (int index = 0; index < army_size; ++index) points[index] = text_of(layout_square(army, index));
    return points;
}

Result<Layout> checked(const Layout& layout, const LayoutPoints& points) {
    for (const Kind kind : all_kinds)
        if (const auto count = std::ranges::count(layout, kind); count != full_army[kind])
            return fail("A layout needs {0} x {1} (letter {2}), and this one has {3}.", full_army[kind],
                        name_of(kind), letter_of(kind), count);
    for (int index = 0; index < army_size; ++index)
        if (const auto placed = check_place({red, layout[index]}, layout_square(red, index), points[index]);
            !placed)
            return placed.failure();
    return layout;
}

}  // namespace

Square layout_square(Army army, int index) {
    return army == red ? red_layout_squares[index] : rotated(red_layout_squares[index]);
}

bool may_start_on(Unit unit, Square square) {
    const int advance = advance_of(unit.army, square);
    if (unit.kind == flag) return advance == 0 && has(headquarters, square);
    if (unit.kind == mine) return advance < mine_ranks;
    return unit.kind != bomb || advance != front_rank;
}

Result<void> check_place(Unit unit, Square square, std::string_view point) {
    if (may_start_on(unit, square)) return {};
    if (unit.kind == flag) return fail("The flag must stand in a headquarters, not on {0}.", point);
    if (unit.kind == mine) return fail("A mine must stand on the back two ranks, not on {0}.", point);
    return fail("A bomb may not start on the front rank, so not on {0}.", point);
}

std::string text_of(const Layout& layout) {
    std::string text;
    for (const Kind kind : layout) text += letter_of(kind);
    return text;
}

Result<Layout> read_layout(std::string_view text, Army army) {
    return read_layout(text, points_of(army));
}

Result<Layout> read_layout(std::string_view text, const LayoutPoints& points) {
    constexpr std::string_view separators = " \t\r\n/,-.\"'";
    const std::string folded = fold_width(text);
    Layout layout{};
    std::size_t count = 0;
    for (std::size_t at = 0; at < folded.size(); ++at) {
        if (separators.find(folded[at]) != std::string_view::npos) continue;
        const auto kind = kind_from_letter(folded[at]);
        if (!kind)
            return fail("A layout has only the letters a to l, and this one goes on \"{0}\".",
                        excerpt(std::string_view(folded).substr(at)));
        if (count < army_size) layout[count] = *kind;
        ++count;
    }
    if (count != army_size) return fail("A layout has 25 letters, and this one has {0}.", count);
    return checked(layout, points);
}

Result<Layout> swapped(Layout layout, Army army, Square one, Square two) {
    std::array<Kind*, 2> places{};
    for (const Square square : {one, two}) {
        if (advance_of(army, square) > front_rank)
            return fail("{0} is in the enemy's half.", text_of(square));
        if (has(camps, square)) return fail("{0} is a camp, and the camps start empty.", text_of(square));
        const auto found = std::ranges::find(red_layout_squares, army == red ? square : rotated(square));
        places[square == two ? 1 : 0] = &layout[found - red_layout_squares.begin()];
    }
    std::swap(*places[0], *places[1]);
    return checked(layout, points_of(army));
}

}  // namespace qiguan::junqi
