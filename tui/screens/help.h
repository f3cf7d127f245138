// Help: the keys, the typed commands, each game's rules, and about the program.
#pragma once

#include "tui/shell.h"

namespace qiguan::tui {

// Starts at the keys. During a game, that game's rules are the next tab.
void open_help(Shell& shell, const GameKind* playing);
void open_rules(Shell& shell, const GameKind& kind);
void open_command_help(Shell& shell, const GameKind& playing);

}  // namespace qiguan::tui
