// The menu that leads to records, the position editor and the player's results.
#pragma once

#include "tui/shell.h"

namespace qiguan::tui {

void open_study(Shell& shell);

}  // namespace qiguan::tui
