// The WXF rules on repeated positions: whoever checks or chases for ever loses, and the rest is a draw.
#pragma once

#include <optional>
#include <span>

#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

// Sixty moves by each side without a capture are a draw.
inline constexpr int quiet_ply_limit = 120;

// From the mildest to the gravest.
enum class Offence : std::uint8_t { none, chase, check };

struct Ruling {
    std::optional<Color> loser;  // nothing for a draw
    Offence offence = Offence::none;
};

// `steps` led to the position. Returns the last of them, from where it first stood if it has now stood
// `times` times, and otherwise none.
std::span<const Step> find_cycle(const Position& position, std::span<const Step> steps, int times);

Ruling judge_cycle(const Position& position, std::span<const Step> cycle);

}  // namespace qiguan::xiangqi
