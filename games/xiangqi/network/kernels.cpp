#include "games/xiangqi/network/kernels.h"

#include <algorithm>

#if QIGUAN_X86
#include <immintrin.h>
#endif

namespace qiguan::xiangqi {
namespace {

constexpr int lane_count = view_count * group_size;

void update_portably(Row& to, const Row& from, const Row& added, const Row& left, const Row& taken) {
    for (int group = 0; group < group_count; ++group) {
        Group sum;  // apart from `to`, so that the compiler may use vectors
        for (int lane = 0; lane < lane_count; ++lane)
            sum.lanes[lane] = static_cast<std::int16_t>(from[group].lanes[lane] + added[group].lanes[lane] -
                                                        left[group].lanes[lane] - taken[group].lanes[lane]);
        to[group] = sum;
    }
}

std::int32_t output_portably(const Row& units, const Group* activities, std::span<const std::uint8_t> listed,
                             const Row& weights) {
    Group first = units[0];
    for (const std::uint8_t activity : listed)
        for (int lane = 0; lane < lane_count; ++lane)
            first.lanes[lane] =
                static_cast<std::int16_t>(first.lanes[lane] + activities[activity].lanes[lane]);
    std::uint32_t sum = 0;  // it wraps as the vectors do, whatever the weights
    for (int group = 0; group < group_count; ++group) {
        const Group& values = group == 0 ? first : units[group];
        for (int lane = 0; lane < lane_count; ++lane) {
            const std::int16_t unit = std::clamp<std::int16_t>(values.lanes[lane], 0, unit_one);
            sum += static_cast<std::int16_t>(unit * weights[group].lanes[lane]) * unit;
        }
    }
    return static_cast<std::int32_t>(sum);
}

#if QIGUAN_X86

constexpr int vector_lanes = 16;
constexpr int vector_count = lane_count / vector_lanes;

QIGUAN_AVX2 inline __m256i load(const Group& group, int vector) {
    return _mm256_load_si256(reinterpret_cast<const __m256i*>(&group.lanes[vector * vector_lanes]));
}

QIGUAN_AVX2 void update_with_avx2(Row& to, const Row& from, const Row& added, const Row& left,
                                  const Row& taken) {
    for (int group = 0; group < group_count; ++group)
#pragma GCC unroll 8
        for (int at = 0; at < vector_count; ++at)
            _mm256_store_si256(
                reinterpret_cast<__m256i*>(&to[group].lanes[at * vector_lanes]),
                _mm256_sub_epi16(_mm256_add_epi16(load(from[group], at), load(added[group], at)),
                                 _mm256_add_epi16(load(left[group], at), load(taken[group], at))));
}

// A unit times its weight fits 16 bits, and one instruction then multiplies by the unit again and adds pairs.
QIGUAN_AVX2 inline __m256i weigh(__m256i sum, __m256i values, __m256i weights) {
    const __m256i units =
        _mm256_min_epi16(_mm256_max_epi16(values, _mm256_setzero_si256()), _mm256_set1_epi16(unit_one));
    return _mm256_add_epi32(sum, _mm256_madd_epi16(_mm256_mullo_epi16(units, weights), units));
}

QIGUAN_AVX2 std::int32_t output_with_avx2(const Row& units, const Group* activities,
                                          std::span<const std::uint8_t> listed, const Row& weights) {
    __m256i first[vector_count];
#pragma GCC unroll 8
    for (int at = 0; at < vector_count; ++at) first[at] = load(units[0], at);
    for (const std::uint8_t activity : listed)
#pragma GCC unroll 8
        for (int at = 0; at < vector_count; ++at)
            first[at] = _mm256_add_epi16(first[at], load(activities[activity], at));

    __m256i sum = _mm256_setzero_si256();
#pragma GCC unroll 8
    for (int at = 0; at < vector_count; ++at) sum = weigh(sum, first[at], load(weights[0], at));
    for (int group = 1; group < group_count; ++group)
#pragma GCC unroll 8
        for (int at = 0; at < vector_count; ++at)
            sum = weigh(sum, load(units[group], at), load(weights[group], at));

    __m128i total = _mm_add_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256(sum, 1));
    total = _mm_hadd_epi32(total, total);
    return _mm_cvtsi128_si32(_mm_hadd_epi32(total, total));
}

#endif

}  // namespace

Kernels kernels_for([[maybe_unused]] search::Simd simd) {
#if QIGUAN_X86
    if (simd >= search::Simd::avx2) return {update_with_avx2, output_with_avx2};
#endif
    return {update_portably, output_portably};
}

}  // namespace qiguan::xiangqi
