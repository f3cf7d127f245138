// Builds the Scene of the referee's or a seat's copy of the game.
#pragma once

#include <optional>
#include <string>

#include "core/game/scene.h"
#include "games/junqi/rules/setup_phase.h"
#include "games/junqi/rules/state.h"

namespace qiguan::junqi {

// The last move, and the points that it passed over.
struct LastMove {
    Move move = no_move;
    Bitboard passed = 0;
};

Scene scene_of(const SetupPhase& setup_phase, std::optional<Seat> viewer, const ViewOptions& view_options);
Scene scene_of(const State& state, const LastMove& last_move, const ViewOptions& view_options);

// The action that records a guess at a hidden piece, or with `unknown` clears it.
std::string guess_action(Square square, Kind kind);

}  // namespace qiguan::junqi
