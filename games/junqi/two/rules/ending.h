// When a flag, or the lack of a move, ends the game.
#pragma once

#include <optional>

#include "games/junqi/two/rules/deductions.h"
#include "games/junqi/two/rules/diagram.h"

namespace qiguan::junqi {

struct EndConditions {
    ByArmy<bool> has_flag{};
    ByArmy<bool> has_mover{};
    bool can_act = false;
};

Ending ending_of(const EndConditions& conditions, Army turn);
// A piece of unknown kind is assumed to be one that lets the game go on. So a side is immobile only if no
// arrangement of the face-down pieces leaves it a mobile one.
Ending ending_of(const Diagram& diagram);
// The same, but by where the face-down pieces really lie. Saves of release 1.0.0 may end so.
Ending ending_by_face_down_pieces(const Diagram& diagram);

// Whether the ending that the referee announces is possible, given what a seat knows.
bool could_end_in(const Position& view, const std::optional<Deductions>& deductions, Ending ending);

}  // namespace qiguan::junqi
