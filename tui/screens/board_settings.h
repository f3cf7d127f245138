// The settings for how boards look, beside a board that shows them at once.
#pragma once

#include "tui/shell.h"

namespace qiguan::tui {

void open_board_settings(Shell& shell);

}  // namespace qiguan::tui
