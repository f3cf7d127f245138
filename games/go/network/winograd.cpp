#include "games/go/network/winograd.h"

#include <algorithm>
#include <numbers>

#include "games/go/network/simd.h"

namespace qiguan::go {
namespace {

// The interpolation points are 0, plus and minus these two, and infinity. The usual 1 and 2 would magnify
// rounding errors several times as much.
constexpr float outer_root = std::numbers::sqrt2_v<float>;
constexpr float inner_root = 1 / outer_root;

alignas(strip * sizeof(float)) constexpr std::array<float, most_channels> off_board{};

template <class Lanes>
using Six = std::array<Lanes, term_side>;

// The one-dimensional transforms. For 3x3 tiles, the compiler drops the unused outputs.
struct PointsToTerms {
    template <class Lanes>
    static Six<Lanes> of(const Six<Lanes>& at) {
        const Lanes inner_even = at[4] - 2 * at[2], inner_odd = at[3] - 2 * at[1];
        const Lanes outer_even = at[4] - 0.5F * at[2], outer_odd = at[3] - 0.5F * at[1];
        return {at[0] + at[4] - 2.5F * at[2],        inner_even + inner_root * inner_odd,
                inner_even - inner_root * inner_odd, outer_even + outer_root * outer_odd,
                outer_even - outer_root * outer_odd, at[1] + at[5] - 2.5F * at[3]};
    }
};

struct ProductsToPoints {
    template <class Lanes>
    static Six<Lanes> of(const Six<Lanes>& at) {
        const Lanes inner_even = at[1] + at[2], inner_odd = inner_root * (at[1] - at[2]);
        const Lanes outer_even = at[3] + at[4], outer_odd = outer_root * (at[3] - at[4]);
        return {at[0] + inner_even + outer_even, inner_odd + outer_odd, 0.5F * inner_even + 2 * outer_even,
                at[5] + 0.5F * inner_odd + 2 * outer_odd};
    }
};

// A square of side `From` becomes one of side `To`: first down the columns, and then along the rows.
template <class Lanes, class Rule, int From, int To, class Read, class Write>
void transform_square(const Read& read, const Write& write) {
    std::array<Six<Lanes>, From> columns;
#pragma GCC unroll 6
    for (int x = 0; x < From; ++x) {
        Six<Lanes> line{};
#pragma GCC unroll 6
        for (int y = 0; y < From; ++y) line[y] = read(y, x);
        const Six<Lanes> done = Rule::of(line);
#pragma GCC unroll 6
        for (int y = 0; y < To; ++y) columns[x][y] = done[y];
    }
    for (int y = 0; y < To; ++y) {
        Six<Lanes> line{};
#pragma GCC unroll 6
        for (int x = 0; x < From; ++x) line[x] = columns[x][y];
        const Six<Lanes> done = Rule::of(line);
#pragma GCC unroll 6
        for (int x = 0; x < To; ++x) write(y, x, done[x]);
    }
}

int tiles_across(int size, int span) {
    return (size + span - 1) / span;
}

}  // namespace

const std::array<std::array<float, filter_taps>, most_terms>& filter_transform() {
    static constexpr auto shares = [] {
        const auto at = [](float root, float divisor) {
            return std::array{1 / divisor, root / divisor, root * root / divisor};
        };
        const std::array line{at(0, 1),          at(inner_root, -1.5F), at(-inner_root, -1.5F),
                              at(outer_root, 6), at(-outer_root, 6),    std::array{0.0F, 0.0F, 1.0F}};
        std::array<std::array<float, filter_taps>, most_terms> square{};
        for (int term = 0; term < most_terms; ++term)
            for (int tap = 0; tap < filter_taps; ++tap)
                square[term][tap] = line[term / term_side][tap / 3] * line[term % term_side][tap % 3];
        return square;
    }();
    return shares;
}

Tiling::Tiling(int size, search::Simd simd)
    : size_(size),
      span_(5 * tiles_across(size, 3) <= 6 * tiles_across(size, 4) ? 3 : 4),
      across_(tiles_across(size, span_)),
      simd_(simd) {}

template <class Work>
void Tiling::run(const Work& work) const {
    if (span_ == 3) return vectorised([&]<class Lanes>() { work.template operator()<Lanes, 3>(); }, simd_);
    vectorised([&]<class Lanes>() { work.template operator()<Lanes, 4>(); }, simd_);
}

Tiling::Rows Tiling::rows_of(const Matrix& points, int tile) const {
    const int top = tile / across_ * span_ - 1;
    const int left = tile % across_ * span_ - 1;
    Rows rows;
    rows.fill(off_board.data());
    for (int y = std::max(top, 0); y < std::min(top + span_ + 2, size_); ++y)
        for (int x = std::max(left, 0); x < std::min(left + span_ + 2, size_); ++x)
            rows[(y - top) * term_side + x - left] = points[y * size_ + x];
    return rows;
}

void Tiling::to_terms(const Matrix& points, int tile, float* terms, int step) const {
    const Rows rows = rows_of(points, tile);
    run([&rows, terms, step, width = points.width()]<class Lanes, int Span>() {
        for (int column = 0; column < width; column += lane_count<Lanes>)
            transform_square<Lanes, PointsToTerms, Span + 2, Span + 2>(
                [&](int y, int x) { return lanes_at<Lanes>(rows[y * term_side + x] + column); },
                [&](int y, int x, const Lanes& term) {
                    lanes_at<Lanes>(terms + (y * (Span + 2) + x) * step + column) = term;
                });
    });
}

void Tiling::add_from_terms(const float* terms, int step, int tile, Matrix& points, int column) const {
    const int top = tile / across_ * span_;
    const int left = tile % across_ * span_;
    float* corner = points[top * size_ + left] + column;
    run([=, size = size_, point_step = points.width()]<class Lanes, int Span>() {
        for (int lane = 0; lane < strip; lane += lane_count<Lanes>)
            transform_square<Lanes, ProductsToPoints, Span + 2, Span>(
                [&](int y, int x) { return lanes_at<Lanes>(terms + (y * (Span + 2) + x) * step + lane); },
                [&](int y, int x, const Lanes& sum) {
                    if (top + y < size && left + x < size)
                        lanes_at<Lanes>(corner + (y * size + x) * point_step + lane) += sum;
                });
    });
}

}  // namespace qiguan::go
