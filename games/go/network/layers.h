// The layers of a network other than its convolutions.
#pragma once

#include <algorithm>

#include "games/go/network/features.h"
#include "games/go/network/matrix.h"

namespace qiguan::go {

enum class Activation : std::uint8_t { identity, relu, mish };

// Scales and shifts each channel, as batch normalisation does once it is trained, and then activates it.
struct Norm {
    Matrix scale;  // one row each
    Matrix bias;
    Activation activation = Activation::relu;

    // `in` may be `out`.
    void apply(const Matrix& in, Matrix& out) const;
};

// How three summaries of each channel are taken over the board: its mean, the mean weighted by the board's
// size, and one more.
enum class Pool : std::uint8_t { with_maximum, with_area };

// What the mean is multiplied by in the second summary, and in the third of `with_area`.
std::array<float, 2> size_weights(int size);
// Into one row.
void pool(const Matrix& points, int size, Pool kind, Matrix& out);

// Turns logits into shares of 1.
void softmax(std::span<float> logits);

// The first convolution. Its inputs are bits, and most points have the same few sets of them, so it sums
// one stamp for each set and adds that around each of its points. `stamps` has a row for each plane and each
// point of its square.
void add_stamps(const Matrix& stamps, int extent, const Features& features, Matrix& stamp, Matrix& out);

// A stamp is a filter seen from the point that is read, and so turned by half a circle. This is the row of
// the stamps for a row of the filters, which go by tap and then by plane.
constexpr int stamp_row(int filter_row, int extent) {
    return (filter_row % plane_count + 1) * extent * extent - 1 - filter_row / plane_count;
}
Matrix stamps_of(const Matrix& filters, int extent);

// The cells, so ordered that those with the same planes are together.
search::FixedList<int, most_points> cells_by_planes(const Features& features);

// Calls `visit(point of the stamp, cell, count)` for each line of a stamp, as far as it lies on the board.
template <class Visit>
void for_each_stamp_line(int extent, int size, int centre, const Visit& visit) {
    const int top = centre / size - extent / 2;
    const int left = centre % size - extent / 2;
    const int from = std::max(left, 0);
    const int count = std::min(left + extent, size) - from;
    for (int y = std::max(top, 0); y < std::min(top + extent, size); ++y)
        visit((y - top) * extent + from - left, y * size + from, count);
}

}  // namespace qiguan::go
