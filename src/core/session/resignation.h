// When the computer gives a game up.
#pragma once

#include <optional>

#include "core/game/engine.h"
#include "core/match/match_config.h"

namespace qiguan {

// Below this level the computer plays to the end, since a beginner needs to learn to finish and to count.
inline constexpr int lowest_resigning_level = 5;

class ResignPolicy {
public:
    // Takes the engine's answer for each of the player's moves in turn.
    bool gives_up(const GameKind& kind, const Player& player, const Analysis& analysis);
    void forget_moves() { hopeless_moves_ = 0; }

private:
    std::optional<double> first_lead_;
    int hopeless_moves_ = 0;
};

}  // namespace qiguan
