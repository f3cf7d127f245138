#include "games/othello/network/patterns.h"

#include <numeric>

#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

std::vector<Square> squares_of(const Pattern& pattern) {
    std::vector<Square> squares;
    for (std::size_t at = 0; at < pattern.squares.size(); at += 2)
        squares.push_back(*parse_square(pattern.squares.substr(at, 2)));
    return squares;
}

Square rotated(Square square) {
    return square_at(board_side - 1 - row_of(square), column_of(square));
}

Square mirrored(Square square, Region region) {
    if (region == Region::edge) return square_at(board_side - 1 - column_of(square), row_of(square));
    return square_at(row_of(square), column_of(square));
}

template <std::size_t Patterns>
void fill_sums(auto& table, const std::array<Pattern, Patterns>& patterns, int base) {
    for (std::size_t pattern = 0; pattern < Patterns; ++pattern)
        for (int digit_value = 1; Square square : squares_of(patterns[pattern])) {
            for (int rotation = 0; rotation < rotations; ++rotation, square = rotated(square))
                for (int byte = 0; byte < 256; ++byte)
                    table[row_of(square)][byte][pattern * rotations + rotation] +=
                        (byte >> column_of(square) & 1) * digit_value;
            digit_value *= base;
        }
}

}  // namespace

PatternIndexer::PatternIndexer() {
    fill_sums(discs_, disc_patterns, disc_base);
    fill_sums(moves_, move_patterns, move_base);
}

std::vector<std::int32_t> mirror_rows() {
    std::vector<std::int32_t> rows(row_count);
    std::iota(rows.begin(), rows.end(), 0);
    for (const Block& block : blocks) {
        const std::vector<Square> squares = squares_of(block.pattern);
        std::int32_t* const images = &rows[block.first_row];
        // Extend the mirror images found so far by one more digit.
        for (int known = 1; const Square square : squares) {
            int digit_value = 1;
            for (auto other = squares.begin(); *other != mirrored(square, block.pattern.region); ++other)
                digit_value *= block.base;
            for (int number = known; number < known * block.base; ++number)
                images[number] = images[number - known] + digit_value;
            known *= block.base;
        }
    }
    return rows;
}

}  // namespace qiguan::othello
