// Positions as the trainer takes them: the network's inputs, and what it should answer.
#pragma once

#include "games/xiangqi/network/features.h"
#include "games/xiangqi/train/games.h"

namespace qiguan::xiangqi::train {

// Seen by the side to move, as if it were Red.
struct alignas(64) Sample {
    float expectation;
    std::uint8_t stage;
    std::uint8_t placements_used;
    std::uint8_t activities_used;
    std::array<std::uint16_t, 32> placements;
    std::array<std::uint8_t, 56> activities;
};

// Nothing for a position with more activities than a sample has room for.
std::optional<Sample> sample_of(const Position& position, double expectation);

// The quiet positions of a game. Each is labelled with a blend of its own score, the scores that followed
// it and the result, which sees much further than the search that played it.
void add_samples(std::vector<Sample>& samples, const Playout& playout);

}  // namespace qiguan::xiangqi::train
