#include "core/base/random.h"

#include <random>

namespace qiguan {

std::uint64_t fresh_seed() {
    std::random_device device;
    return std::uint64_t{device()} << 32 | device();
}

}  // namespace qiguan
