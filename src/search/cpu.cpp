#include "search/cpu.h"

#include <cstdlib>

namespace qiguan::search {
namespace {

Simd detect_simd() {
#if QIGUAN_X86
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
        const bool avx512 = __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512bw") &&
                            __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
                            __builtin_cpu_supports("avx512vnni");
        return avx512 ? Simd::avx512 : Simd::avx2;
    }
#endif
    return Simd::portable;
}

}  // namespace

Simd best_simd() {
    static const Simd best = std::getenv("QIGUAN_PORTABLE") != nullptr ? Simd::portable : detect_simd();
    return best;
}

}  // namespace qiguan::search
