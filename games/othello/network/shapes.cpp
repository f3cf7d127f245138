#include "games/othello/network/shapes.h"

#include <numeric>

#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

std::vector<Square> squares_of(const Shape& shape) {
    std::vector<Square> squares;
    for (std::size_t at = 0; at < shape.squares.size(); at += 2)
        squares.push_back(*parse_square(shape.squares.substr(at, 2)));
    return squares;
}

Square quarter_turned(Square square) {
    return square_at(board_side - 1 - row_of(square), column_of(square));
}

Square mirrored(Square square, Region region) {
    if (region == Region::edge) return square_at(board_side - 1 - column_of(square), row_of(square));
    return square_at(row_of(square), column_of(square));
}

template <std::size_t Shapes>
void fill_sums(RowSums::Table<Shapes>& table, const std::array<Shape, Shapes>& shapes, int base) {
    for (std::size_t shape = 0; shape < Shapes; ++shape)
        for (int worth = 1; Square square : squares_of(shapes[shape])) {
            for (int turn = 0; turn < turns; ++turn, square = quarter_turned(square))
                for (int byte = 0; byte < 256; ++byte)
                    table[row_of(square)][byte][shape * turns + turn] +=
                        (byte >> column_of(square) & 1) * worth;
            worth *= base;
        }
}

}  // namespace

RowSums::RowSums() {
    fill_sums(discs, disc_shapes, 3);
    fill_sums(moves, move_shapes, 2);
}

std::vector<std::int32_t> principal_rows() {
    std::vector<std::int32_t> rows(row_count);
    std::iota(rows.begin(), rows.end(), 0);
    for (const Block& block : blocks) {
        const std::vector<Square> squares = squares_of(block.shape);
        std::int32_t* const images = &rows[block.first_row];
        // The images of the numbers with one more digit follow from those that are known.
        for (int known = 1; const Square square : squares) {
            int worth = 1;
            for (auto other = squares.begin(); *other != mirrored(square, block.shape.region); ++other)
                worth *= block.base;
            for (int number = known; number < known * block.base; ++number)
                images[number] = images[number - known] + worth;
            known *= block.base;
        }
    }
    for (int row = 0; row < row_count; ++row) rows[row] = std::min(rows[row], row);
    return rows;
}

}  // namespace qiguan::othello
