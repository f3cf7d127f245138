// A 1x1 or 3x3 convolution, with its weights laid out for this processor's fastest kernel.
//
// With AVX2, a 3x3 multiplies its Winograd terms as 16-bit integers, which gives twice the multiplications of
// floats from half the memory. Every row of inputs and every column of weights is scaled to the same
// Euclidean length. Then each number fits 16 bits and, by Cauchy-Schwarz, each sum fits 32, with no
// calibration.
#pragma once

#include <cstdint>

#include "games/go/network/matrix.h"
#include "games/go/network/winograd.h"
#include "search/cpu.h"

namespace qiguan::go {

class Convolution {
public:
    // Working memory, one for each thread.
    struct Scratch {
        Matrix terms;
        Matrix products;
        Aligned<std::int16_t> quantised_terms;  // by term, by strip of channels, and by tile
        Aligned<float> scales;                  // by term, and by tile
    };

    Convolution() = default;
    // The weights have a row for each tap and input channel, in that order, and a column for each output.
    Convolution(int extent, Matrix weights, search::Simd simd = search::best_simd());

    int outputs() const { return outputs_; }
    void add_to(Matrix& out, const Matrix& in, int size, Scratch& scratch) const;

private:
    bool is_quantised() const { return simd_ >= search::Simd::avx2; }
    void transform_filters(const Matrix& weights);
    void transform_input(const Tiling& tiling, const Matrix& in, Scratch& scratch) const;
    void multiply_term(const Tiling& tiling, int term, int column, Scratch& scratch) const;
    // The index of the block of weights for an output column and a term. A block is `padded(inputs_)` rows by
    // one strip.
    static int block_of(int column, int term) { return column / strip * most_terms + term; }

    int extent_ = 1;
    int inputs_ = 0;
    int outputs_ = 0;
    search::Simd simd_ = search::Simd::portable;
    Matrix weights_;                           // of a 1x1; or the blocks of a 3x3, unless they are quantised
    Aligned<std::int16_t> quantised_weights_;  // each column's rows are interleaved in pairs
    Matrix scales_;                            // for each column of each quantised block
};

}  // namespace qiguan::go
