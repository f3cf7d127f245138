#include "games/go/network/layers.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "games/go/network/simd.h"

namespace qiguan::go {
namespace {

// x tanh(ln(1 + e^x)), where e^x is a short series for x / 64, squared six times.
template <class Lanes>
Lanes mish(const Lanes& x) {
    const Lanes limit = Lanes{} + 20;
    const Lanes small = -larger(-larger(x, -limit), -limit) * (1.0F / 64);
    Lanes power = 1 + small * (1.0F / 6);
#pragma GCC unroll 8
    for (int order = 5; order > 0; --order) power = 1 + power * small * (1.0F / static_cast<float>(order));
#pragma GCC unroll 8
    for (int squaring = 0; squaring < 6; ++squaring) power *= power;
    const Lanes grown = power * (power + 2);
    return x * (grown / (grown + 2));
}

template <class Lanes, class Activate>
void normalise(const BatchNorm& norm, const Matrix& in, Matrix& out, const Activate& activate) {
    const int count = in.width() / lane_count<Lanes>;
    const Lanes* scale = &lanes_at<Lanes>(norm.scale[0]);
    const Lanes* bias = &lanes_at<Lanes>(norm.bias[0]);
    const Lanes* from = &lanes_at<Lanes>(in[0]);
    Lanes* to = &lanes_at<Lanes>(out[0]);
    for (int row = in.rows(); row > 0; --row)
        for (int index = 0; index < count; ++index) *to++ = activate(*from++ * scale[index] + bias[index]);
}

// The cells, grouped by their planes.
search::FixedList<int, most_points> cells_by_planes(const Features& features) {
    // Few sets of planes occur, so picking out one after another beats a sort.
    search::FixedList<int, most_points> cells;
    std::array<int, most_points> rest{};
    int left = features.cell_count();
    for (int cell = 0; cell < left; ++cell) rest[cell] = cell;
    while (left > 0) {
        const Planes wanted = features.planes_at(rest[0]);
        int kept = 0;
        for (int index = 0; index < left; ++index) {
            const int cell = rest[kept] = rest[index];
            const bool matches = features.planes_at(cell) == wanted;
            cells.add_if(cell, matches);
            kept += static_cast<int>(!matches);
        }
        left = kept;
    }
    return cells;
}

}  // namespace

void BatchNorm::apply(const Matrix& in, Matrix& out) const {
    out.reshape(in.rows(), in.columns());
    vectorised([&]<class Lanes>() {
        if (activation == Activation::relu)
            normalise<Lanes>(*this, in, out, [](const Lanes& x) { return larger(x, Lanes{}); });
        else if (activation == Activation::mish)
            normalise<Lanes>(*this, in, out, [](const Lanes& x) { return mish(x); });
        else
            normalise<Lanes>(*this, in, out, [](const Lanes& x) { return x; });
    });
}

void pool(const Matrix& points, int size, Pool kind, Matrix& out) {
    const int channels = points.columns();
    const float by_size = static_cast<float>(size - 14) / 10;
    const float by_area = by_size * by_size - 0.1F;
    out.reset(1, 3 * channels);
    vectorised([&]<class Lanes>() {
        for (int first = 0; first < channels; first += lane_count<Lanes>) {
            Lanes sum{};
            Lanes most = lanes_at<Lanes>(points[0] + first);
            for (int row = 0; row < points.rows(); ++row) {
                sum += lanes_at<Lanes>(points[row] + first);
                most = larger(most, lanes_at<Lanes>(points[row] + first));
            }
            const Lanes mean = sum / static_cast<float>(points.rows());
            const Lanes third = kind == Pool::with_maximum ? most : mean * by_area;
            for (int lane = 0; lane < std::min(lane_count<Lanes>, channels - first); ++lane) {
                out[0][first + lane] = mean[lane];
                out[0][channels + first + lane] = mean[lane] * by_size;
                out[0][2 * channels + first + lane] = third[lane];
            }
        }
    });
}

void softmax(std::span<float> logits) {
    const float most = *std::ranges::max_element(logits);
    float sum = 0;
    for (float& logit : logits) sum += logit = std::exp(logit - most);
    for (float& logit : logits) logit /= sum;
}

Matrix patches_of(const Matrix& filters, int extent) {
    Matrix patches(filters.rows(), filters.columns());
    // A patch is the filter as seen from its input point, and so is rotated by 180 degrees.
    for (int row = 0; row < filters.rows(); ++row)
        std::copy_n(filters[row], filters.columns(),
                    patches[(row % plane_count + 1) * extent * extent - 1 - row / plane_count]);
    return patches;
}

void add_patches(const Matrix& patches, int extent, const Features& features, Matrix& patch, Matrix& out) {
    const int area = extent * extent;
    Planes patch_planes = 0;  // which no point has
    for (const int centre : cells_by_planes(features)) {
        if (features.planes_at(centre) != patch_planes) {
            patch_planes = features.planes_at(centre);
            patch.reset(area, patches.columns());
            for (Planes rest = patch_planes; rest != 0; rest &= rest - 1)
                add_numbers(patches[std::countr_zero(rest) * area], patch[0], patch.cell_count());
        }
        const int size = features.size;
        const int top = centre / size - extent / 2;
        const int left = centre % size - extent / 2;
        const int from = std::max(left, 0);
        const int count = std::min(left + extent, size) - from;
        for (int y = std::max(top, 0); y < std::min(top + extent, size); ++y)
            add_numbers(patch[(y - top) * extent + from - left], out[y * size + from], count * out.width());
    }
}

}  // namespace qiguan::go
