// Training samples: a position, and its labels for the score and for the policy.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "games/xiangqi/network/features.h"
#include "games/xiangqi/train/game_record.h"

namespace qiguan::xiangqi::train {

// It is packed, because a fit holds tens of millions.
struct Sample {
    Position position() const;

    float expectation;  // for the side to move
    Move best;          // a quiet move, or `Move{}` to teach the policy nothing
    Color mover;
    std::uint8_t piece_count;
    std::array<std::uint16_t, 32> placements;
};

Sample sample_of(const Position& position, double expectation, Move best = {});

// Adds the quiet positions of one line of the games file. Each label blends the position's own score, the
// later scores and the result (TD(lambda)), which sees much further than the search that played the game.
Result<void> add_samples(std::vector<Sample>& samples, std::string_view line);

}  // namespace qiguan::xiangqi::train
