#include "search/cpu.h"

#include <algorithm>
#include <cstdint>

#include "tests/support/testing.h"

namespace qiguan::search {
namespace {

TEST_CASE("dispatch picks the level asked for, up to the highest that the kernel has") {
    const auto width = []<class Cpu>(Cpu) { return Cpu::vector_bytes; };
    CHECK(dispatch(Simd::portable, width) == 16);
    CHECK(with_cpu(Simd::avx2, width) == Avx2::vector_bytes);
    CHECK(with_cpu(Simd::avx512, width) == Avx2::vector_bytes);
    CHECK(with_cpu<Avx512>(Simd::avx2, width) == Avx2::vector_bytes);
    CHECK(with_cpu<Avx512>(Simd::avx512, width) == Avx512::vector_bytes);
}

TEST_CASE("pair products are the same at every level that this processor has") {
    const Simd simd = std::min(GENERATE(Simd::portable, Simd::avx2, Simd::avx512), best_simd());
    CHECK(dispatch<Avx512>(simd, []<class Cpu>(Cpu) {
        Vector<std::int16_t, Cpu> left{};
        for (int lane = 0; lane < Cpu::vector_bytes / 2; ++lane)
            left[lane] = static_cast<std::int16_t>(lane - 5);
        Vector<std::int32_t, Cpu> sums = Vector<std::int32_t, Cpu>{} + 7;
        Cpu::add_pair_products(sums, left, left * 1000);
        bool right = true;
        for (int lane = 0; lane < Cpu::vector_bytes / 2; lane += 2)
            right = right &&
                    sums[lane / 2] == 7 + 1000 * (left[lane] * left[lane] + left[lane + 1] * left[lane + 1]);
        return right;
    }));
}

}  // namespace
}  // namespace qiguan::search
