// Builds the Scene of the referee's or a seat's copy of the game.
#pragma once

#include <optional>
#include <string>

#include "core/game/scene.h"
#include "games/junqi/two/rules/setup_phase.h"
#include "games/junqi/two/rules/state.h"

namespace qiguan::junqi {

// The last move, and the points that it passed over.
struct LastMove {
    Move move = no_move;
    Bitboard passed = 0;
};

Scene scene_of(const SetupPhase& setup_phase, std::optional<Seat> viewer, const ViewOptions& view_options);
Scene scene_of(const State& state, const LastMove& last_move, const ViewOptions& view_options);

}  // namespace qiguan::junqi
