// Training samples: the network's inputs for a position, and its label.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "games/xiangqi/network/features.h"
#include "games/xiangqi/train/game_record.h"

namespace qiguan::xiangqi::train {

struct alignas(64) Sample {
    // Number 0 is the mover's. In a mirror only a view whose general is in the centre changes, since the
    // others undo the mirroring.
    View view(int number, bool in_mirror) const;
    std::span<const std::uint16_t> placements() const { return std::span(inputs).first(placements_used); }
    std::span<const std::uint16_t> activities() const {
        return std::span(inputs).subspan(placements_used, activities_used);
    }

    float expectation;  // for the side to move
    Color mover;
    std::uint8_t bucket;
    std::array<Square, 2> generals;  // the mover's first
    std::uint8_t placements_used;
    std::uint8_t activities_used;
    std::array<std::uint16_t, 91> inputs;
};

// Nothing for a position with more activities than a sample has room for.
std::optional<Sample> sample_of(const Position& position, double expectation);

// Adds the quiet positions of one line of the games file. Each label blends the position's own score, the
// later scores and the result (TD(lambda)), which sees much further than the search that played the game.
Result<void> add_samples(std::vector<Sample>& samples, std::string_view line);

}  // namespace qiguan::xiangqi::train
