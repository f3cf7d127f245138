// For each game: the player's rating and its history, the results by level, and the motifs that they miss.
#pragma once

#include "tui/shell.h"

namespace qiguan::tui {

void open_progress(Shell& shell);

}  // namespace qiguan::tui
