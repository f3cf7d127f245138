// Every setting that the program keeps.
#pragma once

#include <string>
#include <vector>

#include "core/game/game_kind.h"

namespace qiguan::tui {

std::vector<Option> general_settings();
// How boards look.
std::vector<Option> board_settings();
// A game's notation, preferences and engine options, as GAME.ID.
std::vector<Option> game_settings(const GameKind& kind);
// What the new-game form asks, as new.GAME.ID. It offers again what was chosen last.
std::vector<Option> new_game_settings(const GameKind& kind);
std::string new_game_prefix(const GameKind& kind);

std::vector<Option> all_settings(const Catalog& catalog);

}  // namespace qiguan::tui
