#include "games/go/network/matrix.h"

#include <algorithm>

#include "games/go/network/simd.h"

namespace qiguan::go {
namespace {

// How many vectors wide a block of the product is: two, unless one fills a strip.
template <class Lanes>
constexpr int block_vectors = std::min(2, strip / lane_count<Lanes>);

template <class Lanes, int Rows>
void multiply_block(const Product& product, int first_row, int column) {
    constexpr int across = block_vectors<Lanes>;
    const float* left = product.left + first_row * product.left_step;
    const float* right = product.right + column;
    Lanes sums[Rows][across] = {};
    for (int inner = 0; inner < product.depth; ++inner) {
        // What follows the right side is usually the next product's.
        __builtin_prefetch(right + (inner + product.depth) * product.right_step);
        const Lanes* columns = &lanes_at<Lanes>(right + inner * product.right_step);
#pragma GCC unroll 16
        for (int index = 0; index < Rows * across; ++index)
            sums[index / across][index % across] +=
                left[index / across * product.left_step + inner] * columns[index % across];
    }
#pragma GCC unroll 16
    for (int index = 0; index < Rows * across; ++index) {
        Lanes& out = (&lanes_at<Lanes>(product.out + (first_row + index / across) * product.out_step +
                                       column))[index % across];
        out =
            product.adds ? out + sums[index / across][index % across] : sums[index / across][index % across];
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
            in_row_groups<10 / block_vectors<Lanes>>(own.rows, [&]<int Rows>(int first) {
                for (int column = 0; column < own.width; column += block_vectors<Lanes> * lane_count<Lanes>)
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
