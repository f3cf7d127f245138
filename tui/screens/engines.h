// The Engines page of the settings: each game's default engine, the player's own, and those found installed.
#pragma once

#include <string_view>

#include "tui/shell.h"

namespace qiguan::tui {

void open_engines(Shell& shell);

// `key` with every engine of the game as its values.
Option engine_choice(const Context& context, const GameKind& kind, std::string_view key);

}  // namespace qiguan::tui
