// A row of the network as floats, in vectors that the compiler fits to the processor.
#pragma once

#include "games/othello/network/network.h"

namespace qiguan::othello {

struct alignas(64) Lanes {
    using Half = float __attribute__((vector_size(32)));
    static_assert(row_width == 16 && hidden_width == 16);

    Half low;
    Half high;

    float operator[](int lane) const { return lane < 8 ? low[lane] : high[lane - 8]; }
    void set(int lane, float value) { (lane < 8 ? low : high)[lane % 8] = value; }

    void add(const Lanes& terms, float scale = 1) {
        low += scale * terms.low;
        high += scale * terms.high;
    }
    // Zero in the lanes where `gate` is not above zero.
    Lanes gated_by(const Lanes& gate) const { return {gate.low > 0 ? low : 0, gate.high > 0 ? high : 0}; }

    float dot(const Lanes& other) const {
        Half sum = low * other.low + high * other.high;
        sum += __builtin_shufflevector(sum, sum, 4, 5, 6, 7, 0, 1, 2, 3);
        sum += __builtin_shufflevector(sum, sum, 2, 3, 0, 1, 6, 7, 4, 5);
        return sum[0] + sum[1];
    }
};

}  // namespace qiguan::othello
