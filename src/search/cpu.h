// Chooses vector code at run time, so that one build runs on any processor.
#pragma once

// Put QIGUAN_AVX2 before a function that uses AVX2, FMA or BMI, inside `#if QIGUAN_X86`, and call it only
// where `best_simd()` allows. A function that must also run elsewhere cannot inline it, so choose once, at
// the top of a long piece of work.
#ifdef __x86_64__
#define QIGUAN_X86 1
#define QIGUAN_AVX2 [[gnu::target("avx2,fma,bmi,bmi2,popcnt")]]
#else
#define QIGUAN_X86 0
#endif

namespace qiguan::search {

enum class Simd { portable, avx2 };

// The best that this processor has, or `portable` if the environment sets QIGUAN_PORTABLE.
Simd best_simd();

}  // namespace qiguan::search
