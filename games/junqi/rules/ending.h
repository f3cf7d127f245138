// When a flag, or the lack of a move, ends the game.
#pragma once

#include "games/junqi/rules/deductions.h"
#include "games/junqi/rules/diagram.h"

namespace qiguan::junqi {

// A piece of unknown kind counts as whatever lets the game go on.
Ending ending_of(const Diagram& diagram);

// Whether a seat's view leaves room for what the referee says.
bool could_end_in(const Position& view, const std::optional<Dossier>& dossier, Ending ending);

}  // namespace qiguan::junqi
