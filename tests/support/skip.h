// For a test that this machine cannot run. It says so in the form that `make check` counts, and returns.
#pragma once

#include <cstdio>

#include "tests/support/testing.h"

namespace qiguan::testing {

inline void report_skipped(const char* why) {
    std::printf("SKIPPED: %s (%s)\n", Catch::getResultCapture().getCurrentTestName().c_str(), why);
}

}  // namespace qiguan::testing
