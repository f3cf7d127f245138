// The settings screens: general, sound, and one for each game.
#pragma once

#include "tui/shell.h"

namespace qiguan::tui {

void open_settings(Shell& shell);

}  // namespace qiguan::tui
