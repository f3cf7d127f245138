#include "games/go/network/matrix.h"

#include <algorithm>

#include "games/go/network/simd.h"

namespace qiguan::go {
namespace {

// Some rows of the product, two vectors wide.
template <class Lanes, int Rows>
void multiply_block(const Product& product, int first_row, int column) {
    constexpr int lanes = lane_count<Lanes>;
    const float* left = product.left + first_row * product.left_step;
    const float* right = product.right + column;
    Lanes sums[Rows][2] = {};
    for (int inner = 0; inner < product.depth; ++inner) {
        // What follows the right side is usually the next product's.
        __builtin_prefetch(right + (inner + product.depth) * product.right_step);
        const Lanes low = lanes_at<Lanes>(right + inner * product.right_step);
        const Lanes high = lanes_at<Lanes>(right + inner * product.right_step + lanes);
#pragma GCC unroll 8
        for (int row = 0; row < Rows; ++row) {
            const float factor = left[row * product.left_step + inner];
            sums[row][0] += factor * low;
            sums[row][1] += factor * high;
        }
    }
#pragma GCC unroll 8
    for (int row = 0; row < Rows; ++row) {
        Lanes* out = &lanes_at<Lanes>(product.out + (first_row + row) * product.out_step + column);
        out[0] = product.adds ? out[0] + sums[row][0] : sums[row][0];
        out[1] = product.adds ? out[1] + sums[row][1] : sums[row][1];
    }
}

}  // namespace

void Matrix::reshape(int rows, int columns) {
    rows_ = rows;
    columns_ = columns;
    if (std::ssize(cells_) < cell_count()) cells_.resize(cell_count());
}

void Matrix::reset(int rows, int columns) {
    reshape(rows, columns);
    std::fill_n(cells_.begin(), cell_count(), 0.0F);
}

void multiply(const Product& product, search::Simd simd) {
    vectorised(
        [&product]<class Lanes>() {
            const Product own = product;  // which no store can alias
            in_row_groups(own.rows, [&]<int Rows>(int first) {
                for (int column = 0; column < own.width; column += 2 * lane_count<Lanes>)
                    multiply_block<Lanes, Rows>(own, first, column);
            });
        },
        simd);
}

void add_product(const Matrix& left, const Matrix& right, Matrix& out) {
    multiply({left[0], left.width(), right[0], right.width(), out[0], out.width(), left.rows(), right.rows(),
              right.width()});
}

void add_numbers(const float* from, float* to, int count) {
    vectorised([=]<class Lanes>() {
        for (int index = 0; index < count; index += lane_count<Lanes>)
            lanes_at<Lanes>(to + index) += lanes_at<Lanes>(from + index);
    });
}

void add_to_rows(const Matrix& row, Matrix& matrix) {
    vectorised([&]<class Lanes>() {
        for (int index = 0; index < matrix.rows(); ++index)
            for (int column = 0; column < row.width(); column += lane_count<Lanes>)
                lanes_at<Lanes>(matrix[index] + column) += lanes_at<Lanes>(row[0] + column);
    });
}

}  // namespace qiguan::go
