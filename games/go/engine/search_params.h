// The numbers that suit a search to its judge. A playout is quick and all noise; a network's opinion is slow,
// and worth hundreds of them.
#pragma once

#include <cstddef>

namespace qiguan::go {

struct Temper {
    std::size_t tree_bytes;
    bool learns_when_full;  // a leaf that is judged again tells something new
    int batch;              // visits between two looks at the root
    int visits_unclocked;   // and between two at the clock
    int visits_per_depth;   // what SearchLimits::depth stands for

    float visits_to_trust;
    // Among well-visited moves it plays the one whose value is best less so many standard errors. With 0, it
    // plays the most visited.
    float caution;
    // What it will give up to avoid an idle move, in value and in points.
    float value_to_spare;
    float points_to_spare;
    float points_not_worth_playing;  // once the other side has passed and the game is won
    float hopeless_chance;
};

}  // namespace qiguan::go
