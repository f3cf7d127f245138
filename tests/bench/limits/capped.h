// Runs the real program under a memory cap of 2 GB, and tells what that cost.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "tests/e2e/home.h"

namespace qiguan::testing {

// A text that repeats its middle. In the head, MOVES stands for four times the count.
struct Repeated {
    std::string head;
    std::string middle;
    std::string tail;
    std::string closing;  // after the tail, as often as the middle

    std::string times(std::size_t count) const;
};

struct Cost {
    ProcessResult finished;
    double seconds = 0;  // of CPU
    double megabytes = 0;
};

Command capped(const Home& home, const Words& arguments);
Cost cost_of(const Home& home, const Words& arguments, std::string_view input = "");

}  // namespace qiguan::testing
