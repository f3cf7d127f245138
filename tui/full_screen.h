// Runs the screens on a real terminal.
#pragma once

#include <functional>

#include "tui/shell.h"

namespace qiguan::tui {

// Calls `start` to open the first screen, and returns when the last one closes or a signal ends the
// program. Fails, before calling it, only if the terminal cannot draw.
Result<void> run_full_screen(Context& context, const std::function<void(Shell&)>& start);

}  // namespace qiguan::tui
