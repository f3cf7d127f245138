// Products in 16-bit integers, of which AVX2 multiplies twice as many at a time as floats, from half the
// memory.
//
// Every row of the left side and every column of the right is scaled to the same Euclidean length. So no
// number leaves 16 bits, no sum can leave 32 (by Cauchy and Schwarz), and nothing needs calibrating.
#pragma once

#include <cstdint>

#include "games/go/network/matrix.h"

namespace qiguan::go {

// Where each row of numbers is, and what one unit of it is worth.
struct WholeRows {
    std::int16_t* numbers;
    float* units;
    int step = 1;  // in rows
};

// Rounds a strip of columns, of an even depth, into the order in which `multiply_whole` reads them.
void round_strip(const float* columns, int depth, std::int16_t* numbers, float* units);

#if QIGUAN_X86
QIGUAN_AVX2 void round_rows(const Matrix& rows, const WholeRows& out);
// `out` gets a strip for each row.
QIGUAN_AVX2 void multiply_whole(const WholeRows& left, int rows, int depth, const std::int16_t* right,
                                const float* right_units, float* out);
#endif

}  // namespace qiguan::go
