// What the engine makes of a draw, and of the quiet limit that leads to one.
#pragma once

#include <algorithm>

#include "games/junqi/two/rules/position.h"

namespace qiguan::junqi {

// The engine plays for a win, and takes a draw only when it is further behind than this. An analysis has no
// contempt, or it would blame every move of a drawn ending.
inline constexpr float playing_contempt = 40;

// The share by which a score is drawn towards the result at the quiet limit. It grows from 0 once a few plies
// have passed without a battle, so the side that wants more than a draw looks for one.
inline float fading_of(const Position& position) {
    constexpr int most_patience = 12;
    constexpr float most_fading = 0.8F;
    const int limit = position.rules().quiet_limit;
    const int patience = std::min(limit / 2, most_patience);
    const float used = static_cast<float>(std::clamp(position.quiet_plies(), patience, limit) - patience) /
                       static_cast<float>(limit - patience);
    return most_fading * used * used;
}

}  // namespace qiguan::junqi
