#include "games/go/network/convolution.h"

#include "games/go/network/quantised.h"

namespace qiguan::go {

Convolution::Convolution(int extent, Matrix weights, search::Simd simd)
    : extent_(extent), inputs_(weights.rows() / (extent * extent)), outputs_(weights.columns()), simd_(simd) {
    if (extent == 1)
        weights_ = std::move(weights);
    else
        take_filters(weights);
}

void Convolution::take_filters(const Matrix& weights) {
    const int depth = padded(inputs_);
    const int blocks = block_of(weights.width(), 0);
    const bool rounds = simd_ >= search::Simd::avx2;
    weights_.reset((rounds ? most_terms : blocks) * depth, strip);
    if (rounds) {
        // One block more, for the last one's look ahead.
        whole_weights_.resize(std::size_t{strip} * depth * (blocks + 1));
        units_.reset(blocks, strip);
    }
    for (int column = 0; column < outputs_; column += strip) {
        const int first = block_of(column, 0);
        for (int input = 0; input < inputs_; ++input)
            multiply({filter_shares()[0].data(), filter_taps, weights[input] + column,
                      inputs_ * weights.width(), weights_[(rounds ? 0 : first * depth) + input],
                      depth * strip, most_terms, filter_taps, strip, false},
                     simd_);
        for (int term = 0; rounds && term < most_terms; ++term)
            round_strip(weights_[term * depth], depth,
                        &whole_weights_[std::size_t{strip} * depth * (first + term)], units_[first + term]);
    }
    if (rounds) weights_ = {};
}

// A strip of outputs at a time, so that the products are still in a near cache when they are added up.
void Convolution::add_to(Matrix& out, const Matrix& in, int size, Scratch& scratch) const {
    if (extent_ == 1) return add_product(in, weights_, out);
    const Tiling tiling(size, simd_);
    const int tiles = tiling.tile_count();
    make_terms(tiling, in, scratch);
    scratch.products.reshape(tiling.term_count() * tiles, strip);
    for (int column = 0; column < outputs_; column += strip) {
        for (int term = 0; term < tiling.term_count(); ++term) multiply_term(tiling, term, column, scratch);
        for (int tile = 0; tile < tiles; ++tile)
            tiling.add_from_terms(scratch.products[tile], tiles * strip, tile, out, column, strip);
    }
}

// By term, and then by tile.
void Convolution::make_terms(const Tiling& tiling, const Matrix& in, Scratch& scratch) const {
    const int tiles = tiling.tile_count();
    const int rows = tiling.term_count() * tiles;
#if QIGUAN_X86
    if (simd_ >= search::Simd::avx2) {
        scratch.terms.reshape(tiling.term_count(), inputs_);
        if (std::ssize(scratch.whole_terms) < rows * in.width())
            scratch.whole_terms.resize(rows * in.width());
        scratch.units.resize(rows);
        for (int tile = 0; tile < tiles; ++tile) {
            tiling.to_terms(in, tile, scratch.terms[0], in.width());
            round_rows(scratch.terms, {&scratch.whole_terms[tile * in.width()], &scratch.units[tile], tiles});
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
    if (simd_ >= search::Simd::avx2)
        return multiply_whole({&scratch.whole_terms[term * tiles * depth], &scratch.units[term * tiles]},
                              tiles, depth, &whole_weights_[std::size_t{strip} * depth * block],
                              units_[block], products);
#endif
    multiply({scratch.terms[term * tiles], depth, weights_[block * depth], strip, products, strip, tiles,
              inputs_, strip, false},
             simd_);
}

}  // namespace qiguan::go
