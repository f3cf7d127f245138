// The WXF repetition rules: perpetual check or perpetual chase loses, and any other repetition is a draw.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

// Sixty moves by each side without a capture are a draw.
inline constexpr int no_capture_limit = 120;
// The game ends when a position stands for the third time.
inline constexpr int deciding_occurrence = 3;

// From the mildest to the gravest.
enum class Offence : std::uint8_t { none, chase, check };

struct Ruling {
    std::optional<Color> loser;  // nothing for a draw
    Offence offence = Offence::none;
};

// `played_moves` led to `position`. If it has now occurred `times` times, returns the moves since the first
// of those occurrences. Otherwise returns an empty span.
std::span<const PlayedMove> find_cycle(const Position& position, std::span<const PlayedMove> played_moves,
                                       int times);

Ruling judge_cycle(const Position& position, std::span<const PlayedMove> cycle);

struct DecidingMove {
    Move move;
    Ruling ruling;
};

// The legal moves that would end the game by repetition.
std::vector<DecidingMove> deciding_moves(Position position, std::span<const PlayedMove> played_moves);

}  // namespace qiguan::xiangqi
