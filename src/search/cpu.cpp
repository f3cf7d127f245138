#include "search/cpu.h"

#include <cstdlib>

namespace qiguan::search {
namespace {

bool has_avx2() {
#if QIGUAN_X86
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}

}  // namespace

Simd best_simd() {
    static const bool allowed = has_avx2() && std::getenv("QIGUAN_PORTABLE") == nullptr;
    return allowed ? Simd::avx2 : Simd::portable;
}

}  // namespace qiguan::search
