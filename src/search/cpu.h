// Chooses vector kernels at run time, so that one build runs on any processor.
//
// Each instruction set is a tag type: Portable, Avx2 or Avx512. Write a kernel once as a template over the
// tag, using `Vector`, or overload it by tag where it needs intrinsics. `dispatch` runs the right one.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <type_traits>

// A function that uses intrinsics needs one of these attributes, inside `#if QIGUAN_X86`. It must exchange
// vectors with unmarked functions by reference, because the two pass them by value in different ways.
#ifdef __x86_64__
#include <immintrin.h>
#define QIGUAN_X86 1
#define QIGUAN_AVX2 [[gnu::target("avx2,fma,bmi,bmi2,popcnt")]]
#define QIGUAN_AVX512 \
    [[gnu::target("avx2,fma,bmi,bmi2,popcnt,avx512f,avx512cd,avx512bw,avx512dq,avx512vl,avx512vnni")]]
#else
#define QIGUAN_X86 0
#endif
#ifdef __aarch64__
#include <arm_neon.h>
#endif

namespace qiguan::search {

// Each level includes those before it. `avx512` includes VNNI.
enum class Simd : std::uint8_t { portable, avx2, avx512 };

// The best that this processor has, or `portable` if the environment sets QIGUAN_PORTABLE.
Simd best_simd();

template <class Number, int Bytes>
struct VectorOf {
    using Type [[gnu::vector_size(Bytes)]] = Number;
};
// One register of numbers.
template <class Number, class Cpu>
using Vector = typename VectorOf<Number, Cpu::vector_bytes>::Type;

template <class Lanes>
auto sum_of_lanes(const Lanes& lanes) {
    if constexpr (sizeof lanes == 2 * sizeof lanes[0]) {
        return lanes[0] + lanes[1];
    } else {
        typename VectorOf<std::remove_cvref_t<decltype(lanes[0])>, sizeof lanes / 2>::Type halves[2];
        std::memcpy(&halves, &lanes, sizeof lanes);
        return sum_of_lanes(halves[0] + halves[1]);
    }
}

// SSE2 or NEON, which every 64-bit processor has.
struct Portable {
    static constexpr int vector_bytes = 16;

    // Compiles `Function`, and everything it calls up to the next `call`, for this instruction set. A
    // recursive kernel must therefore recurse through `call`.
    template <auto Function, class... Arguments>
    [[gnu::noinline, gnu::flatten]] static auto call(Arguments... arguments) {
        return std::invoke(Function, arguments...);
    }

    // Multiplies 16-bit lanes, and adds each adjacent pair of products to a 32-bit lane of `sums`.
    template <class Sums, class Shorts>
    static void add_pair_products(Sums& sums, const Shorts& left, const Shorts& right) {
#if QIGUAN_X86
        sums += Sums(_mm_madd_epi16(__m128i(left), __m128i(right)));
#elif defined(__aarch64__)
        sums += Sums(vpaddq_s32(vmull_s16(vget_low_s16(int16x8_t(left)), vget_low_s16(int16x8_t(right))),
                                vmull_high_s16(int16x8_t(left), int16x8_t(right))));
#else
        for (int lane = 0; lane < vector_bytes / 2; ++lane) sums[lane / 2] += left[lane] * right[lane];
#endif
    }

    // Multiplies bytes from 0 to 127 by signed bytes, and adds each four products to a 32-bit lane of `sums`.
    template <class Sums, class Bytes>
    static void add_quad_products(Sums& sums, const Bytes& small, const Bytes& signed_bytes) {
#ifdef __aarch64__
        const auto left = int8x16_t(small);
        const auto right = int8x16_t(signed_bytes);
        const int16x8_t pairs =
            vpaddq_s16(vmull_s8(vget_low_s8(left), vget_low_s8(right)), vmull_high_s8(left, right));
        sums = Sums(vpadalq_s16(int32x4_t(sums), pairs));
#else
        using Shorts = VectorOf<std::int16_t, vector_bytes>::Type;
        using Unsigned = VectorOf<std::uint16_t, vector_bytes>::Type;
        add_pair_products(sums, Shorts(small) & 0xff, Shorts(Unsigned(signed_bytes) << 8) >> 8);
        add_pair_products(sums, Shorts(small) >> 8, Shorts(signed_bytes) >> 8);
#endif
    }

    // Adds signed bytes. A sum that would overflow stays at the limit.
    template <class Bytes>
    static void add_saturated(Bytes& sums, const Bytes& terms) {
#if QIGUAN_X86
        sums = Bytes(_mm_adds_epi8(__m128i(sums), __m128i(terms)));
#elif defined(__aarch64__)
        sums = Bytes(vqaddq_s8(int8x16_t(sums), int8x16_t(terms)));
#else
        for (int lane = 0; lane < vector_bytes; ++lane)
            sums[lane] = std::clamp(sums[lane] + terms[lane], INT8_MIN, INT8_MAX);
#endif
    }

    // The table's entry for each byte, which is from 0 to 15.
    template <class Bytes>
    static void look_up(Bytes& entries, const std::array<std::int8_t, 16>& table, const Bytes& indices) {
#ifdef __aarch64__
        entries = Bytes(vqtbl1q_s8(vld1q_s8(table.data()), uint8x16_t(indices)));
#else
        entries = Bytes{};
        for (int lane = 0; lane < vector_bytes; ++lane) entries[lane] = table[indices[lane]];
#endif
    }
};

#if QIGUAN_X86
struct Avx2 : Portable {
    static constexpr int vector_bytes = 32;

    template <auto Function, class... Arguments>
    QIGUAN_AVX2 [[gnu::noinline, gnu::flatten]] static auto call(Arguments... arguments) {
        return std::invoke(Function, arguments...);
    }

    template <class Sums, class Shorts>
    QIGUAN_AVX2 static void add_pair_products(Sums& sums, const Shorts& left, const Shorts& right) {
        sums += Sums(_mm256_madd_epi16(__m256i(left), __m256i(right)));
    }

    template <class Sums, class Bytes>
    QIGUAN_AVX2 static void add_quad_products(Sums& sums, const Bytes& small, const Bytes& signed_bytes) {
        sums += Sums(_mm256_madd_epi16(_mm256_maddubs_epi16(__m256i(small), __m256i(signed_bytes)),
                                       _mm256_set1_epi16(1)));
    }

    template <class Bytes>
    QIGUAN_AVX2 static void add_saturated(Bytes& sums, const Bytes& terms) {
        sums = Bytes(_mm256_adds_epi8(__m256i(sums), __m256i(terms)));
    }

    template <class Bytes>
    QIGUAN_AVX2 static void look_up(Bytes& entries, const std::array<std::int8_t, 16>& table,
                                    const Bytes& indices) {
        const __m128i half = _mm_loadu_si128(reinterpret_cast<const __m128i*>(table.data()));
        entries = Bytes(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(half), __m256i(indices)));
    }
};

struct Avx512 : Avx2 {
    static constexpr int vector_bytes = 64;

    template <auto Function, class... Arguments>
    QIGUAN_AVX512 [[gnu::noinline, gnu::flatten]] static auto call(Arguments... arguments) {
        return std::invoke(Function, arguments...);
    }

    template <class Sums, class Shorts>
    QIGUAN_AVX512 static void add_pair_products(Sums& sums, const Shorts& left, const Shorts& right) {
        sums = Sums(_mm512_dpwssd_epi32(__m512i(sums), __m512i(left), __m512i(right)));
    }

    template <class Sums, class Bytes>
    QIGUAN_AVX512 static void add_quad_products(Sums& sums, const Bytes& small, const Bytes& signed_bytes) {
        sums = Sums(_mm512_dpbusd_epi32(__m512i(sums), __m512i(small), __m512i(signed_bytes)));
    }
};
#else
using Avx2 = Portable;
using Avx512 = Portable;
#endif

// Calls `work(tag)` with the tag of `simd`, or with `Highest` if that is lower.
template <class Highest = Avx2, class Work>
auto with_cpu(Simd simd, const Work& work) {
    if (simd == Simd::avx512) return work(Highest{});
    return simd == Simd::avx2 ? work(Avx2{}) : work(Portable{});
}

// A function object rather than a function, since GCC cannot flatten intrinsics through a function pointer.
struct RunWork {
    auto operator()(const auto* work, auto cpu) const { return (*work)(cpu); }
};

// Like `with_cpu`, and also compiles `work` for that instruction set, with all that it calls inlined.
template <class Highest = Avx2, class Work>
auto dispatch(Simd simd, const Work& work) {
    return with_cpu<Highest>(simd,
                             [&]<class Cpu>(Cpu) { return Cpu::template call<RunWork{}>(&work, Cpu{}); });
}

}  // namespace qiguan::search
