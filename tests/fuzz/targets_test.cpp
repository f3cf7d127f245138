// Keeps the fuzzers' targets working on every compiler, and gives each a little seeded damage.
#include <algorithm>
#include <cstddef>
#include <string>

#include "core/base/text.h"
#include "tests/fuzz/targets/target.h"
#include "tests/support/testing.h"

namespace qiguan::fuzz {
namespace {

constexpr std::size_t seeds_tried = 12;
constexpr int damages_per_seed = 6;

std::string damaged(std::string bytes, Random& random) {
    const std::size_t at = random.below(bytes.size());
    switch (random.below(4)) {
        case 0: return bytes.substr(0, at);
        case 1: return bytes.erase(at, 1 + random.below(8));
        case 2: return bytes.insert(at, bytes.substr(random.below(bytes.size()), 8));
        default: bytes[at] = static_cast<char>(random.next()); return bytes;
    }
}

TEST_CASE("every reader accepts its seeds, and takes or refuses them in good order when they are damaged") {
    const bool has_data = testing::data_path("").has_value();
    Random random(1);
    for (const Target& target : all_targets()) {
        CAPTURE(target.name);
        Seeds seeds = target.seeds();
        if (has_data) CHECK_FALSE(seeds.empty());
        random.shuffle(seeds);
        seeds.resize(std::min(seeds.size(), seeds_tried));
        for (const std::string& seed : seeds) {
            CAPTURE(printable(seed.substr(0, 300)));
            CHECK(target.read(seed));
            for (int round = 0; round < damages_per_seed; ++round)
                CHECK_NOTHROW(target.read(damaged(seed, random)));
        }
    }
}

}  // namespace
}  // namespace qiguan::fuzz
