// Builds the Scene of any copy of the game, and reads the position editor's.
#pragma once

#include <optional>
#include <vector>

#include "core/game/game_kind.h"
#include "games/junqi/four/rules/setup_phase.h"
#include "games/junqi/four/rules/state.h"

namespace qiguan::junqi::four {

struct LastMove {
    std::optional<Move> move;
    std::vector<Square> passed;
};

Scene scene_of(const SetupPhase& setup_phase, const ViewOptions& view_options);
Scene scene_of(const State& state, const LastMove& last_move, const ViewOptions& view_options);

PositionEditor position_editor();

}  // namespace qiguan::junqi::four
