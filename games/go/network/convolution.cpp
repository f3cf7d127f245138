#include "games/go/network/convolution.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>

#include "games/go/network/simd.h"

namespace qiguan::go {
namespace {

constexpr float quantised_length = 32'700;
constexpr float least_square = 1e-30F;  // keeps a row of zeros from dividing by zero

void quantise_block(const float* block, int depth, std::int16_t* numbers, float* scales) {
    std::array<float, strip> squares{};
    for (int index = 0; index < depth * strip; ++index) squares[index % strip] += block[index] * block[index];
    for (int column = 0; column < strip; ++column) {
        scales[column] = std::sqrt(squares[column] + least_square) / quantised_length;
        const float factor = 1 / scales[column];
        for (int row = 0; row < depth; ++row) {
            const float scaled = block[row * strip + column] * factor;
            numbers[(row / 2 * strip + column) * 2 + row % 2] =
                static_cast<std::int16_t>(scaled + std::copysign(0.5F, scaled));
        }
    }
}

#if QIGUAN_X86
// Quantises one tile's terms, which are the rows of `terms`. Both versions round alike.
QIGUAN_AVX2 void quantise_terms(search::Avx2 /*cpu*/, const Matrix& terms, int tiles, std::int16_t* numbers,
                                float* scales) {
    const int strips = terms.width() / strip;
    // All the lengths first, so that one row's square root does not hold up the next row.
    for (int term = 0; term < terms.rows(); ++term) {
        const auto* lanes = reinterpret_cast<const __m256*>(terms[term]);
        __m256 low{}, high{};
        for (int index = 0; index < strips; ++index, lanes += 2) {
            low += lanes[0] * lanes[0];
            high += lanes[1] * lanes[1];
        }
        __m128 sum = _mm256_castps256_ps128(low + high) + _mm256_extractf128_ps(low + high, 1);
        sum += _mm_movehl_ps(sum, sum);
        scales[term * tiles] =
            _mm_sqrt_ss(_mm_set_ss(sum[0] + sum[1] + least_square))[0] * (1 / quantised_length);
    }
    const auto* lanes = reinterpret_cast<const __m256*>(terms[0]);
    auto* out = reinterpret_cast<__m256i*>(numbers);
    for (int term = 0, count = terms.rows(); term < count; ++term) {
        const float factor = 1 / scales[term * tiles];
        for (int index = 0; index < strips; ++index, lanes += 2, out += tiles) {
            const __m256i interleaved = _mm256_packs_epi32(_mm256_cvtps_epi32(lanes[0] * factor),
                                                           _mm256_cvtps_epi32(lanes[1] * factor));
            *out = _mm256_permute4x64_epi64(interleaved, _MM_SHUFFLE(3, 1, 2, 0));
        }
    }
}

// One step of summing the lanes of sixteen vectors at once. After the last, lane i of the first holds sum i.
template <int Half>
QIGUAN_AVX512 inline void fold_rows(__m512* rows) {
    constexpr search::Vector<std::int32_t, search::Avx512> lane{0, 1, 2,  3,  4,  5,  6,  7,
                                                                8, 9, 10, 11, 12, 13, 14, 15};
    const auto picks = __m512i((lane & ~Half) + (lane & Half) * (strip / Half));
#pragma GCC unroll 8
    for (int row = 0; row < Half; ++row)
        rows[row] = _mm512_permutex2var_ps(rows[row], picks, rows[row + Half]) +
                    _mm512_permutex2var_ps(rows[row], _mm512_add_epi32(picks, _mm512_set1_epi32(Half)),
                                           rows[row + Half]);
}

// Sixteen rows at a time, so that one square root and one division serve them all.
QIGUAN_AVX512 void quantise_terms(search::Avx512 /*cpu*/, const Matrix& terms, int tiles,
                                  std::int16_t* numbers, float* scales) {
    const int strips = terms.width() / strip;
    const auto* lanes = reinterpret_cast<const __m512*>(terms[0]);
    auto* out = reinterpret_cast<__m256i*>(numbers);
    for (int first = 0, rows = terms.rows(); first < rows; first += strip) {
        const int count = std::min(strip, rows - first);
        __m512 squares[strip] = {};
        for (int index = 0; index < strips; ++index)
#pragma GCC unroll 16
            for (int row = 0; row < strip; ++row)
                if (row < count) squares[row] += lanes[row * strips + index] * lanes[row * strips + index];
        fold_rows<8>(squares);
        fold_rows<4>(squares);
        fold_rows<2>(squares);
        fold_rows<1>(squares);
        const __m512 row_scales =
            _mm512_maskz_sqrt_ps(UINT16_MAX, squares[0] + least_square) * (1 / quantised_length);
        const __m512 factors = 1 / row_scales;
        for (int row = 0; row < count; ++row) {
            scales[(first + row) * tiles] = row_scales[row];
            for (int index = 0; index < strips; ++index, out += tiles)
                *out = _mm512_maskz_cvtepi32_epi16(
                    UINT16_MAX, _mm512_maskz_cvtps_epi32(UINT16_MAX, *lanes++ * factors[row]));
        }
    }
}

// `Cpu::add_pair_products` with the same pair in every lane. GCC broadcasts well only through the intrinsics.
QIGUAN_AVX2 inline void add_broadcast_products(search::Vector<std::int32_t, search::Avx2>& sums,
                                               const std::int16_t* pair, const void* weights) {
    search::Avx2::add_pair_products(sums, _mm256_broadcastd_epi32(_mm_loadu_si32(pair)),
                                    _mm256_load_si256(static_cast<const __m256i*>(weights)));
}

QIGUAN_AVX512 inline void add_broadcast_products(search::Vector<std::int32_t, search::Avx512>& sums,
                                                 const std::int16_t* pair, const void* weights) {
    search::Avx512::add_pair_products(sums, _mm512_load_si512(weights),
                                      _mm512_set1_epi32(_mm_cvtsi128_si32(_mm_loadu_si32(pair))));
}

// One term of every tile, times one block of weights.
struct QuantisedProduct {
    const std::int16_t* terms;
    const float* term_scales;
    int tiles;
    int depth;
    const std::int16_t* weights;
    const float* weight_scales;
    float* out;

    // GCC inlines intrinsics only into a direct caller with the same target, so `dispatch` will not do.
    template <int Rows>
    QIGUAN_AVX2 void run(search::Avx2 /*cpu*/, int first) const {
        multiply_rows<search::Avx2, Rows>(first);
    }

    template <int Rows>
    QIGUAN_AVX512 void run(search::Avx512 /*cpu*/, int first) const {
        multiply_rows<search::Avx512, Rows>(first);
    }

    template <class Cpu, int Rows>
    [[gnu::always_inline]] void multiply_rows(int first) const {
        using Floats = search::Vector<float, Cpu>;
        using Sums = search::Vector<std::int32_t, Cpu>;
        constexpr int across = strip / lane_count<Floats>;
        const auto* columns = reinterpret_cast<const Sums*>(weights);
        Sums sums[Rows][across] = {};
        for (int inner = 0; inner < depth; inner += strip) {
            const std::int16_t* rows = terms + inner * tiles + first * strip;
            for (int pair = 0; pair < strip; pair += 2, columns += across) {
                // Weights are read once and in order, from a distant cache.
                __builtin_prefetch(columns + across * depth / 2);
#pragma GCC unroll 32
                for (int index = 0; index < Rows * across; ++index)
                    add_broadcast_products(sums[index / across][index % across],
                                           rows + index / across * strip + pair, &columns[index % across]);
            }
        }
#pragma GCC unroll 32
        for (int index = 0; index < Rows * across; ++index)
            (&lanes_at<Floats>(out + first * strip))[index] =
                __builtin_convertvector(sums[index / across][index % across], Floats) *
                (&lanes_at<Floats>(weight_scales))[index % across] * term_scales[first + index / across];
    }
};
#endif

}  // namespace

Convolution::Convolution(int extent, Matrix weights, search::Simd simd)
    : extent_(extent), inputs_(weights.rows() / (extent * extent)), outputs_(weights.columns()), simd_(simd) {
    if (extent == 1)
        weights_ = std::move(weights);
    else
        transform_filters(weights);
}

void Convolution::transform_filters(const Matrix& weights) {
    const int depth = padded(inputs_);
    const int blocks = block_of(weights.width(), 0);
    weights_.reset((is_quantised() ? most_terms : blocks) * depth, strip);
    if (is_quantised()) {
        // One spare block keeps the last block's prefetch in bounds.
        quantised_weights_.resize(std::size_t{strip} * depth * (blocks + 1));
        scales_.reset(blocks, strip);
    }
    for (int column = 0; column < outputs_; column += strip) {
        const int first = block_of(column, 0);
        for (int input = 0; input < inputs_; ++input)
            multiply({filter_transform()[0].data(), filter_taps, weights[input] + column,
                      inputs_ * weights.width(), weights_[(is_quantised() ? 0 : first * depth) + input],
                      depth * strip, most_terms, filter_taps, strip, false},
                     simd_);
        for (int term = 0; is_quantised() && term < most_terms; ++term)
            quantise_block(weights_[term * depth], depth,
                           &quantised_weights_[std::size_t{strip} * depth * (first + term)],
                           scales_[first + term]);
    }
    if (is_quantised()) weights_ = {};
}

// Works on one strip of outputs at a time, so that the products are still in cache for the inverse transform.
void Convolution::add_to(Matrix& out, const Matrix& in, int size, Scratch& scratch) const {
    if (extent_ == 1) return add_product(in, weights_, out);
    const Tiling tiling(size, simd_);
    const int tiles = tiling.tile_count();
    transform_input(tiling, in, scratch);
    scratch.products.reshape(tiling.term_count() * tiles, strip);
    for (int column = 0; column < outputs_; column += strip) {
        for (int term = 0; term < tiling.term_count(); ++term) multiply_term(tiling, term, column, scratch);
        for (int tile = 0; tile < tiles; ++tile)
            tiling.add_from_terms(scratch.products[tile], tiles * strip, tile, out, column);
    }
}

void Convolution::transform_input(const Tiling& tiling, const Matrix& in, Scratch& scratch) const {
    const int tiles = tiling.tile_count();
    const int rows = tiling.term_count() * tiles;
#if QIGUAN_X86
    if (is_quantised()) {
        scratch.terms.reshape(tiling.term_count(), inputs_);
        if (std::ssize(scratch.quantised_terms) < rows * in.width())
            scratch.quantised_terms.resize(rows * in.width());
        scratch.scales.resize(rows);
        for (int tile = 0; tile < tiles; ++tile) {
            tiling.to_terms(in, tile, scratch.terms[0], in.width());
            std::int16_t* numbers = &scratch.quantised_terms[tile * strip];
            if (simd_ == search::Simd::avx512)
                quantise_terms(search::Avx512{}, scratch.terms, tiles, numbers, &scratch.scales[tile]);
            else
                quantise_terms(search::Avx2{}, scratch.terms, tiles, numbers, &scratch.scales[tile]);
        }
        return;
    }
#endif
    scratch.terms.reshape(rows, inputs_);
    for (int tile = 0; tile < tiles; ++tile)
        tiling.to_terms(in, tile, scratch.terms[tile], tiles * in.width());
}

void Convolution::multiply_term(const Tiling& tiling, int term, int column, Scratch& scratch) const {
    const int tiles = tiling.tile_count();
    const int depth = padded(inputs_);
    const int block = block_of(column, tiling.filter_term(term));
    float* products = scratch.products[term * tiles];
#if QIGUAN_X86
    if (is_quantised()) {
        const QuantisedProduct product{&scratch.quantised_terms[term * tiles * depth],
                                       &scratch.scales[term * tiles],
                                       tiles,
                                       depth,
                                       &quantised_weights_[std::size_t{strip} * depth * block],
                                       scales_[block],
                                       products};
        if (simd_ == search::Simd::avx512)
            return in_row_groups<13>(
                tiles, [&]<int Rows>(int first) { product.run<Rows>(search::Avx512{}, first); });
        return in_row_groups(tiles, [&]<int Rows>(int first) { product.run<Rows>(search::Avx2{}, first); });
    }
#endif
    multiply({scratch.terms[term * tiles], depth, weights_[block * depth], strip, products, strip, tiles,
              inputs_, strip, false},
             simd_);
}

}  // namespace qiguan::go
