// One outside engine: it is tested on opening, and shows its name, its settings and its own options.
#pragma once

#include <string>

#include "tui/shell.h"

namespace qiguan::tui {

void open_engine_page(Shell& shell, const GameKind& kind, const std::string& name);

// The new-game form then offers it too.
Result<void> make_default_engine(Settings& settings, const GameKind& kind, const std::string& name);

}  // namespace qiguan::tui
