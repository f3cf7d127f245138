// Training samples: the network's inputs for a position, and its label.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "games/xiangqi/network/features.h"
#include "games/xiangqi/train/game_record.h"

namespace qiguan::xiangqi::train {

// Seen by the side to move, as if it were Red.
struct alignas(64) Sample {
    float expectation;
    std::uint8_t bucket;
    std::uint8_t placements_used;
    std::uint8_t activities_used;
    std::array<std::uint16_t, 32> placements;
    std::array<std::uint8_t, 56> activities;
};

// Nothing for a position with more activities than a sample has room for.
std::optional<Sample> sample_of(const Position& position, double expectation);

// Adds the quiet positions of one line of the games file. Each label blends the position's own score, the
// later scores and the result (TD(lambda)), which sees much further than the search that played the game.
Result<void> add_samples(std::vector<Sample>& samples, std::string_view line);

}  // namespace qiguan::xiangqi::train
