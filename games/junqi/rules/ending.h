// When a flag, or the lack of a move, ends the game.
#pragma once

#include <optional>

#include "games/junqi/rules/deductions.h"
#include "games/junqi/rules/diagram.h"

namespace qiguan::junqi {

// A piece of unknown kind is assumed to be one that lets the game go on.
Ending ending_of(const Diagram& diagram);

// Whether the ending that the referee announces is possible, given what a seat knows.
bool could_end_in(const Position& view, const std::optional<Deductions>& deductions, Ending ending);

}  // namespace qiguan::junqi
