#include "games/junqi/layout.h"

#include <algorithm>

#include "core/encoding.h"
#include "core/text.h"
#include "games/junqi/names.h"
#include "games/junqi/notation.h"

namespace qiguan::junqi {
namespace {

using namespace std::string_view_literals;

constexpr int half_size = square_count / 2;
constexpr int front_rank = rank_count / 2 - 1;
constexpr int mine_ranks = 2;

constexpr std::string_view jql_header = "QQGame JQL File\0\x57\x04\0\0"sv;
constexpr std::size_t jql_size = jql_header.size() + half_size;
constexpr ByKind<char> jql_codes{5, 6, 7, 8, 9, 10, 11, 12, 13, 3, 4, 2};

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

Result<Layout> checked(const Layout& layout, Army army) {
    for (const Kind kind : all_kinds)
        if (const auto count = std::ranges::count(layout, kind); count != full_army[kind])
            return fail("A layout needs {0} x {1} (letter {2}), and this one has {3}.", full_army[kind],
                        name_of(kind), letter_of(kind), count);
    for (int index = 0; index < army_size; ++index)
        if (const auto placed = check_place({army, layout[index]}, layout_square(army, index)); !placed)
            return placed.failure();
    return layout;
}

Result<Layout> read_jql(std::string_view bytes) {
    if (bytes.size() != jql_size)
        return fail("A .jql file has 50 bytes, and this one has {0}.", bytes.size());
    Layout layout{};
    auto next = layout.begin();
    for (int index = 0; index < half_size; ++index) {
        const std::size_t offset = jql_header.size() + index;
        const auto code = std::ranges::find(jql_codes, bytes[offset]);
        if (has(camps, half_square(index))) {
            if (bytes[offset] != 0) return fail("Byte {0} of the .jql file puts a piece in a camp.", offset);
        } else if (code == jql_codes.end()) {
            return fail("Byte {0} of the .jql file is not a piece.", offset);
        } else {
            *next++ = static_cast<Kind>(code - jql_codes.begin());
        }
    }
    return checked(layout, red);
}

bool is_layout_word(std::string_view word) {
    return word.size() == army_size &&
           std::ranges::all_of(word, [](char letter) { return kind_from_letter(letter).has_value(); });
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

Result<void> check_place(Unit unit, Square square) {
    if (may_start_on(unit, square)) return {};
    if (unit.kind == flag) return fail("The flag must stand in a headquarters, not on {0}.", text_of(square));
    if (unit.kind == mine)
        return fail("A mine must stand on the back two ranks, not on {0}.", text_of(square));
    return fail("A bomb may not start on the front rank, so not on {0}.", text_of(square));
}

std::string text_of(const Layout& layout) {
    std::string text;
    for (const Kind kind : layout) text += letter_of(kind);
    return text;
}

Result<Layout> read_layout(std::string_view text, Army army) {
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
    return checked(layout, army);
}

Result<Layout> read_layout_file(std::string_view bytes) {
    const bool is_utf16 = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    if (!is_utf16 && bytes.find('\0') != std::string_view::npos) return read_jql(bytes);

    // A text file may have a name or a title around the layout.
    std::string text = fold_width(decode_text(bytes));
    std::string words = text;
    std::ranges::replace_if(
        words, [](char byte) { return byte < 'A' || byte > 'z'; }, ' ');
    auto found = split_words(words);
    std::erase_if(found, [](std::string_view word) { return !is_layout_word(word); });
    if (found.size() > 1) return fail("The file holds {0} layouts. Give one of them.", found.size());
    return read_layout(found.empty() ? text : found.front());
}

std::string jql_file(const Layout& layout) {
    std::string bytes(jql_header);
    auto next = layout.begin();
    for (int index = 0; index < half_size; ++index)
        bytes += has(camps, half_square(index)) ? '\0' : jql_codes[*next++];
    return bytes;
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
    return checked(layout, army);
}

}  // namespace qiguan::junqi
