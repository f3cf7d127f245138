// A convolution of 1x1 or 3x3, with its weights in the form in which this processor applies them fastest.
#pragma once

#include <cstdint>

#include "games/go/network/winograd.h"

namespace qiguan::go {

class Convolution {
public:
    // Room to work in, of which each thread has its own.
    struct Scratch {
        Matrix terms;
        Matrix products;
        Aligned<std::int16_t> whole_terms;
        Aligned<float> units;
    };

    Convolution() = default;
    // The weights have a row for each tap and input channel, in that order, and a column for each output.
    Convolution(int extent, Matrix weights, search::Simd simd = search::best_simd());

    int inputs() const { return inputs_; }
    int outputs() const { return outputs_; }

    void add_to(Matrix& out, const Matrix& in, int size, Scratch& scratch) const;

private:
    void take_filters(const Matrix& weights);
    void make_terms(const Tiling& tiling, const Matrix& in, Scratch& scratch) const;
    void multiply_term(const Tiling& tiling, int term, int column, Scratch& scratch) const;
    // Which of the filters' blocks, each `padded(inputs_)` deep and a strip wide, serves a column and a term.
    static int block_of(int column, int term) { return column / strip * most_terms + term; }

    int extent_ = 1;
    int inputs_ = 0;
    int outputs_ = 0;
    search::Simd simd_ = search::Simd::portable;
    Matrix weights_;                       // of a 1x1, or the blocks of a 3x3 without AVX2
    Aligned<std::int16_t> whole_weights_;  // the blocks with AVX2
    Matrix units_;                         // of their columns
};

}  // namespace qiguan::go
