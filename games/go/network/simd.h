// Vector code that is written once, with the compiler's vector types, and compiled for each kind of
// processor.
#pragma once

#include "search/cpu.h"

// Wide vectors are passed only between functions that end up inlined into one.
#pragma GCC diagnostic ignored "-Wpsabi"

namespace qiguan::go {

using NarrowLanes [[gnu::vector_size(16)]] = float;  // SSE2 and NEON
using WideLanes [[gnu::vector_size(32)]] = float;    // AVX2

template <class Lanes>
inline constexpr int lane_count = sizeof(Lanes) / sizeof(float);

// The address must be aligned, as every strip of a Matrix is.
template <class Lanes>
Lanes& lanes_at(float* numbers) {
    return *reinterpret_cast<Lanes*>(numbers);
}

template <class Lanes>
const Lanes& lanes_at(const float* numbers) {
    return *reinterpret_cast<const Lanes*>(numbers);
}

template <class Lanes>
Lanes larger(const Lanes& one, const Lanes& another) {
    return one > another ? one : another;
}

template <class Work>
[[gnu::flatten]] void run_narrow(const Work& work) {
    work.template operator()<NarrowLanes>();
}

#if QIGUAN_X86
template <class Work>
QIGUAN_AVX2 [[gnu::flatten]] void run_wide(const Work& work) {
    work.template operator()<WideLanes>();
}
#endif

// Calls `[]<class Lanes>() {...}` with the widest lanes that are allowed.
template <class Work>
void vectorised(const Work& work, [[maybe_unused]] search::Simd simd = search::best_simd()) {
#if QIGUAN_X86
    if (simd >= search::Simd::avx2) return run_wide(work);
#endif
    run_narrow(work);
}

// Cuts `rows` into nearly equal groups, few enough to keep their sums in registers, and calls
// `[]<int Count>(int first) {...}` for each.
template <class Work>
void in_row_groups(int rows, const Work& work) {
    constexpr int most_rows = 5;
    for (int first = 0; first < rows;) {
        const int left = rows - first;
        const int count = left >= 2 * most_rows ? most_rows : left > most_rows ? (left + 1) / 2 : left;
        switch (count) {
            case 1: work.template operator()<1>(first); break;
            case 2: work.template operator()<2>(first); break;
            case 3: work.template operator()<3>(first); break;
            case 4: work.template operator()<4>(first); break;
            default: work.template operator()<most_rows>(first);
        }
        first += count;
    }
}

}  // namespace qiguan::go
