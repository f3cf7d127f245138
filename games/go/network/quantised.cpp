#include "games/go/network/quantised.h"

#include <array>
#include <cmath>

#include "games/go/network/simd.h"

#if QIGUAN_X86
#include <immintrin.h>
#endif

namespace qiguan::go {
namespace {

constexpr float whole_length = 32'700;
constexpr float least_square = 1e-30F;  // keeps a row of zeros from dividing by zero

#if QIGUAN_X86
QIGUAN_AVX2 float sum_of_lanes(__m256 lanes) {
    __m128 sum = _mm256_castps256_ps128(lanes) + _mm256_extractf128_ps(lanes, 1);
    sum += _mm_movehl_ps(sum, sum);
    return sum[0] + sum[1];
}

QIGUAN_AVX2 void add_pair_products(__m256i& sum, __m256i left, __m256i right) {
    sum = _mm256_add_epi32(sum, _mm256_madd_epi16(left, right));
    asm("" : "+x"(sum));  // or GCC copies every sum to another register in every round
}

struct WholePatch {
    const WholeRows& left;
    int depth;
    const std::int16_t* right;
    const float* right_units;
    float* out;

    template <int Rows>
    QIGUAN_AVX2 void operator()(int first) const {
        const std::int16_t* rows = left.numbers + first * depth;
        const auto* columns = reinterpret_cast<const __m256i*>(right);
        __m256i sums[Rows][2] = {};
#pragma GCC unroll 2
        for (std::ptrdiff_t inner = 0; inner < depth; inner += 2) {
            // Weights are read once and in order, from a cache that is far away.
            __builtin_prefetch(columns + inner + depth);
            const __m256i low = columns[inner], high = columns[inner + 1];
#pragma GCC unroll 8
            for (std::ptrdiff_t row = 0; row < Rows; ++row) {
                const __m256i pair = _mm256_broadcastd_epi32(_mm_loadu_si32(rows + row * depth + inner));
                add_pair_products(sums[row][0], pair, low);
                add_pair_products(sums[row][1], pair, high);
            }
        }
        const __m256 low_units = _mm256_load_ps(right_units), high_units = _mm256_load_ps(right_units + 8);
#pragma GCC unroll 8
        for (int row = 0; row < Rows; ++row) {
            const float unit = left.units[first + row];
            float* products = out + (first + row) * strip;
            _mm256_store_ps(products, _mm256_cvtepi32_ps(sums[row][0]) * low_units * unit);
            _mm256_store_ps(products + 8, _mm256_cvtepi32_ps(sums[row][1]) * high_units * unit);
        }
    }
};
#endif

}  // namespace

void round_strip(const float* columns, int depth, std::int16_t* numbers, float* units) {
    std::array<float, strip> squares{};
    for (int row = 0; row < depth; ++row)
        for (int column = 0; column < strip; ++column)
            squares[column] += columns[row * strip + column] * columns[row * strip + column];
    std::array<float, strip> factors{};
    for (int column = 0; column < strip; ++column) {
        units[column] = std::sqrt(squares[column] + least_square) / whole_length;
        factors[column] = 1 / units[column];
    }
    for (int row = 0; row < depth; ++row) {
        for (int column = 0; column < strip; ++column) {
            const float scaled = columns[row * strip + column] * factors[column];
            numbers[(row / 2 * strip + column) * 2 + row % 2] =
                static_cast<std::int16_t>(scaled + std::copysign(0.5F, scaled));
        }
    }
}

#if QIGUAN_X86
void round_rows(const Matrix& rows, const WholeRows& out) {
    const int width = rows.width();
    // All the lengths first, so that one row's square root does not hold up the next row.
    for (int row = 0; row < rows.rows(); ++row) {
        const auto* lanes = reinterpret_cast<const __m256*>(rows[row]);
        __m256 low{}, high{};
        for (int index = 0; index < width / 8; index += 2) {
            low += lanes[index] * lanes[index];
            high += lanes[index + 1] * lanes[index + 1];
        }
        const __m128 square = _mm_set_ss(sum_of_lanes(low + high) + least_square);
        out.units[row * out.step] = _mm_sqrt_ss(square)[0] * (1 / whole_length);
    }
    for (int row = 0; row < rows.rows(); ++row) {
        const auto* lanes = reinterpret_cast<const __m256*>(rows[row]);
        auto* whole = reinterpret_cast<__m256i*>(out.numbers + row * out.step * width);
        const float factor = 1 / out.units[row * out.step];
        for (int index = 0; index < width / 8; index += 2) {
            const __m256i interleaved = _mm256_packs_epi32(_mm256_cvtps_epi32(lanes[index] * factor),
                                                           _mm256_cvtps_epi32(lanes[index + 1] * factor));
            *whole++ = _mm256_permute4x64_epi64(interleaved, _MM_SHUFFLE(3, 1, 2, 0));
        }
    }
}

[[gnu::flatten]] void multiply_whole(const WholeRows& left, int rows, int depth, const std::int16_t* right,
                                     const float* right_units, float* out) {
    in_row_groups(rows, WholePatch{left, depth, right, right_units, out});
}
#endif

}  // namespace qiguan::go
