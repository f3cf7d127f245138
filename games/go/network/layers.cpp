#include "games/go/network/layers.h"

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
void normalise(const Norm& norm, const Matrix& in, Matrix& out, const Activate& activate) {
    const int count = in.width() / lane_count<Lanes>;
    const Lanes* scale = &lanes_at<Lanes>(norm.scale[0]);
    const Lanes* bias = &lanes_at<Lanes>(norm.bias[0]);
    const Lanes* from = &lanes_at<Lanes>(in[0]);
    Lanes* to = &lanes_at<Lanes>(out[0]);
    for (int row = in.rows(); row > 0; --row)
        for (int index = 0; index < count; ++index) *to++ = activate(*from++ * scale[index] + bias[index]);
}

}  // namespace

void Norm::apply(const Matrix& in, Matrix& out) const {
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

std::array<float, 2> size_weights(int size) {
    const float beyond_middling = static_cast<float>(size - 14) / 10;
    return {beyond_middling, beyond_middling * beyond_middling - 0.1F};
}

void pool(const Matrix& points, int size, Pool kind, Matrix& out) {
    const int channels = points.columns();
    const auto [by_size, by_area] = size_weights(size);
    out.reset(1, 3 * channels);
    vectorised([&, by_size = by_size, by_area = by_area]<class Lanes>() {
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

void softmax(std::span<float> logits) {
    const float most = *std::ranges::max_element(logits);
    float sum = 0;
    for (float& logit : logits) sum += logit = std::exp(logit - most);
    for (float& logit : logits) logit /= sum;
}

Matrix stamps_of(const Matrix& filters, int extent) {
    Matrix stamps(filters.rows(), filters.columns());
    for (int row = 0; row < filters.rows(); ++row)
        std::copy_n(filters[row], filters.columns(), stamps[stamp_row(row, extent)]);
    return stamps;
}

void add_stamps(const Matrix& stamps, int extent, const Features& features, Matrix& stamp, Matrix& out) {
    const int area = extent * extent;
    Planes stamped = 0;  // which no point has
    for (const int centre : cells_by_planes(features)) {
        if (features.planes_at(centre) != stamped) {
            stamped = features.planes_at(centre);
            stamp.reset(area, stamps.columns());
            for (Planes rest = stamped; rest != 0; rest &= rest - 1)
                add_numbers(stamps[std::countr_zero(rest) * area], stamp[0], stamp.cell_count());
        }
        for_each_stamp_line(extent, features.size, centre, [&](int point, int cell, int count) {
            add_numbers(stamp[point], out[cell], count * out.width());
        });
    }
}

}  // namespace qiguan::go
