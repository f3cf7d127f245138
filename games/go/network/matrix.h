// Aligned float matrices and their products. Activations have a row for each point and a column for each
// channel.
#pragma once

#include <cstddef>
#include <new>
#include <vector>

#include "search/cpu.h"

namespace qiguan::go {

// Rows are padded with zeros to whole strips of this many columns, so that no loop has a remainder.
inline constexpr int strip = 16;
inline constexpr int most_channels = 2048;

constexpr int padded(int columns) {
    return (columns + strip - 1) / strip * strip;
}

template <class Item>
struct StripAllocator {
    using value_type = Item;  // NOLINT(readability-identifier-naming)
    static constexpr std::align_val_t alignment{strip * sizeof(float)};

    Item* allocate(std::size_t count) {
        return static_cast<Item*>(operator new(count * sizeof(Item), alignment));
    }
    void deallocate(Item* items, std::size_t /*count*/) { operator delete(items, alignment); }
    bool operator==(const StripAllocator&) const = default;
};

template <class Item>
using Aligned = std::vector<Item, StripAllocator<Item>>;

class Matrix {
public:
    Matrix() = default;
    Matrix(int rows, int columns) { reset(rows, columns); }

    // These keep the memory, so a reused matrix does not allocate. `reset` zeroes the contents; `reshape`
    // does not.
    void reshape(int rows, int columns);
    void reset(int rows, int columns);

    int rows() const { return rows_; }
    int columns() const { return columns_; }
    int width() const { return padded(columns_); }
    // With the padding.
    int cell_count() const { return rows_ * width(); }
    float* operator[](int row) { return cells_.data() + std::ptrdiff_t{row} * width(); }
    const float* operator[](int row) const { return cells_.data() + std::ptrdiff_t{row} * width(); }

private:
    int rows_ = 0;
    int columns_ = 0;
    Aligned<float> cells_;
};

// out = left * right, on parts of matrices. A step is the distance from one row to the next.
struct Product {
    const float* left;
    int left_step;
    const float* right;
    int right_step;
    float* out;
    int out_step;
    int rows;
    int depth;
    int width;  // in whole strips
    bool adds = true;
};

void multiply(const Product& product, search::Simd simd = search::best_simd());
// out += left * right
void add_product(const Matrix& left, const Matrix& right, Matrix& out);
// The count is in whole strips.
void add_numbers(const float* from, float* to, int count);
void add_to_rows(const Matrix& row, Matrix& matrix);

}  // namespace qiguan::go
