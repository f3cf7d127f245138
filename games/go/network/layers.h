// The layers of a network other than its convolutions.
#pragma once

#include <cstdint>
#include <span>

#include "games/go/network/features.h"
#include "games/go/network/matrix.h"

namespace qiguan::go {

enum class Activation : std::uint8_t { identity, relu, mish };

// Batch normalisation, folded into a scale and a bias for each channel, followed by an activation.
struct BatchNorm {
    Matrix scale;  // one row each
    Matrix bias;
    Activation activation = Activation::relu;

    // `in` may be `out`.
    void apply(const Matrix& in, Matrix& out) const;
};

// Global pooling gives three numbers for each channel: the mean, the mean scaled by the board's size, and
// either the maximum or the mean scaled by the size squared.
enum class Pool : std::uint8_t { with_maximum, with_area };

// `out` gets a single row.
void pool(const Matrix& points, int size, Pool kind, Matrix& out);

void softmax(std::span<float> logits);

// The input convolution, computed sparsely. Its inputs are bits, and most points have one of a few bit sets.
// So it sums the filters of each set once, into a patch, and adds that patch around every point with the set.
// `patches` has a row for each plane and each point of the kernel.
void add_patches(const Matrix& patches, int extent, const Features& features, Matrix& patch, Matrix& out);

// Reorders the file's filters, which go by tap and then by plane, for `add_patches`.
Matrix patches_of(const Matrix& filters, int extent);

}  // namespace qiguan::go
