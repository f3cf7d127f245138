// The referee's report on one ply. Both seats get the same one, and it names no hidden piece.
#pragma once

#include <cstdint>
#include <optional>

#include "games/junqi/two/rules/position.h"

namespace qiguan::junqi {

// The endings that a seat cannot always see for itself, in the order in which they are tested.
enum class Ending : std::uint8_t {
    none,
    red_flag_taken,
    blue_flag_taken,
    both_immobile,
    red_immobile,
    blue_immobile,
    red_blocked,
    blue_blocked,
};

inline constexpr int ending_count = 8;

struct Report {
    Move move = no_move;
    Battle battle = Battle::none;
    std::optional<Unit> turned_up;
    Bitboard flags_shown = 0;  // the flags that are revealed because their marshals fell
    Ending ending = Ending::none;

    bool operator==(const Report&) const = default;
};

}  // namespace qiguan::junqi
