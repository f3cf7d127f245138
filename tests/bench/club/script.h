// Random games, prepared so that playing them costs the benchmark nothing.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "net/club/protocol.h"

namespace qiguan::testing {

struct ClubScript {
    struct Step {
        Seat seat = Seat::first;
        club::Number revision = 0;
        std::string action;
        PerSeat<std::string> heard;
    };

    club::Terms terms;
    std::vector<Step> steps;  // after the last one the game still goes on
};

// A few for each game of two seats that can last so long, under its usual options.
std::vector<ClubScript> club_scripts(std::size_t steps);

}  // namespace qiguan::testing
