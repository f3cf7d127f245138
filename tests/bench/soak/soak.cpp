#include "tests/bench/soak/soak.h"

#include <fmt/format.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "core/base/text.h"
#include "tests/e2e/process.h"
#include "tests/support/testing.h"

namespace qiguan::testing {

int share_of(int count) {
    const char* percent = std::getenv("SOAK_PERCENT");
    return std::max(count * parse_int(percent ? percent : "").value_or(100) / 100, 1);
}

Watchdog::~Watchdog() {
    alarm(0);
}

void Watchdog::feed() {
    alarm(test_timeout.count());
}

void HeapWatch::display(int round, int rounds) {
    const struct mallinfo2 heap = mallinfo2();
    last_ = static_cast<std::ptrdiff_t>(heap.uordblks + heap.hblkhd);
    if (round <= rounds / 5) warm_ = last_;
}

void HeapWatch::report() const {
    if (last_ == 0) {
        fmt::print("SKIPPED: the heap's growth (the allocator is not glibc's, as under a sanitizer)\n");
        return;
    }
    constexpr std::ptrdiff_t slack = 256 << 10;
    fmt::print("  The heap held {} kB after the warm-up, and {} kB at the end.\n", warm_ >> 10, last_ >> 10);
    CHECK(last_ - warm_ < slack);
}

}  // namespace qiguan::testing
