// What a copy of the game shows.
#pragma once

#include <string>

#include "core/game/scene.h"
#include "games/junqi/rules/setup_phase.h"
#include "games/junqi/rules/state.h"

namespace qiguan::junqi {

// The last move, and the points that it passed over.
struct Trail {
    Move move = no_move;
    Bits passed = 0;
};

Scene scene_of(const Muster& muster, std::optional<Seat> viewer, const ViewOptions& view_options);
Scene scene_of(const State& state, const Trail& trail, const ViewOptions& view_options);

// The note that pins a guess on a piece, or with `unknown` takes it off.
std::string guess_action(Square square, Kind kind);

}  // namespace qiguan::junqi
