// Helpers for the network's vector kernels.
#pragma once

#include <utility>

#include "search/cpu.h"

// Wide vectors are passed only between functions that end up inlined into one.
#pragma GCC diagnostic ignored "-Wpsabi"

namespace qiguan::go {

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

// Calls `[]<class Lanes>() {...}` with the widest vector of floats that `simd` allows.
template <class Work>
void vectorised(const Work& work, search::Simd simd = search::best_simd()) {
    search::dispatch<search::Avx512>(
        simd, [&]<class Cpu>(Cpu) { work.template operator()<search::Vector<float, Cpu>>(); });
}

// Cuts `rows` into nearly equal groups, few enough to keep their sums in registers, and calls
// `[]<int Count>(int first) {...}` for each.
template <int MostRows = 5, class Work>
void in_row_groups(int rows, const Work& work) {
    for (int first = 0; first < rows;) {
        const int left = rows - first;
        const int count = left >= 2 * MostRows ? MostRows : left > MostRows ? (left + 1) / 2 : left;
        [&]<int... Less>(std::integer_sequence<int, Less...>) {
            ((count == Less + 1 ? work.template operator()<Less + 1>(first) : void()), ...);
        }(std::make_integer_sequence<int, MostRows>());
        first += count;
    }
}

}  // namespace qiguan::go
