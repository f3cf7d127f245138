// The form that posts a seek.
#pragma once

#include <string>

#include "tui/club/lobby.h"
#include "tui/shell.h"

namespace qiguan::tui {

// Asks for the game first. `opponent` is the member to challenge, or empty.
void open_seek_form(Shell& shell, Lobby& lobby, const std::string& opponent);

}  // namespace qiguan::tui
