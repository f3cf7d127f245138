// Search parameters, tuned for each leaf evaluator. A playout is fast and noisy; a network evaluation is
// slow, but worth hundreds of playouts.
#pragma once

#include <cstddef>

namespace qiguan::go {

struct SearchParams {
    std::size_t tree_bytes;  // at the start of a search
    // A full tree doubles up to this size, and after that drops its least visited subtrees. With 0 it only
    // stops growing, which suits an evaluator that learns from evaluating the same leaf again.
    std::size_t most_tree_bytes;
    int visits_per_batch;        // between two inspections of the root
    int visits_per_clock_check;  // between two readings of the clock
    int visits_per_depth;        // what SearchLimits::depth stands for

    float min_trusted_visits;
    // The move played has the best lower confidence bound, this many standard errors below its value. With 0,
    // it is the most visited.
    float lcb_deviations;
    // How much value, and how many points, it gives up to avoid a pointless move.
    float value_tolerance;
    float lead_tolerance;
    float points_not_worth_playing;  // when the opponent has passed and the game is won
    float resign_win_rate;
};

}  // namespace qiguan::go
