// The weights of `classic`, in hundredths of a disc.
#pragma once

#include "games/othello/engine/evaluation.h"

namespace qiguan::othello {

// clang-format off
inline constexpr std::array<std::array<int, phase_count>, feature_count> weights{{
    {0, 100, 100, 100, 100, 100, 0},
    {0, 100, 100, 50, 50, 50, 0},
    {100, 20, 0, -10, -10, -10, 0},
    {0, 300, 600, 800, 900, 900, 900},
    {0, -200, -400, -600, -800, -800, -800},
    {0, -100, -150, -200, -200, -200, -200},
    {}, {}, {}, {}, {}, {},
    {0, 50, 50, 50, 40, 30, 30},
    {0, -50, -50, -50, -40, -30, -30},
    {0, 40, 40, 40, 40, 30, 30},
    {0, -40, -40, -40, -40, -30, -30},
    {0, 200, 300, 400, 400, 400, 400},
    {0, -100, -100, -100, -100, -100, -100},
    {0, 20, 30, 30, 30, 30, 30},
    {0, -40, -50, -50, -50, -50, -50},
    {0, 80, 100, 100, 100, 100, 100},
}};
// clang-format on

}  // namespace qiguan::othello
