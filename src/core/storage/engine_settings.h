// The player's outside engines, which the settings keep as GAME.engines.NAME. Only these and the command
// line can name a command to run: a save holds just an engine's name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/engines/outside_config.h"
#include "core/storage/settings.h"

namespace qiguan {

// GAME.engine, and the families of keys under GAME.engines.
std::vector<Option> engine_settings(const GameKind& kind);

// GAME.engine: the name of the engine that gives hints, analyses and reviews, and that plays unless another
// is chosen.
std::string default_engine_key(const GameKind& kind);
// Its own settings follow after a dot: threads, hash, patience and option.NAME.
std::string engine_key(const GameKind& kind, std::string_view name);

// One whose protocol the game lacks is left out.
std::vector<OutsideEngineConfig> own_engines(const Settings& settings, const GameKind& kind);
// The built-in engines' ids, and then the player's own.
std::vector<std::string> engine_names(const Settings& settings, const GameKind& kind);
// The built-in default stands in for a name that is no engine's.
std::string default_engine(const Settings& settings, const GameKind& kind);

// Returns the name that it gets, which has a number if its own is taken.
Result<std::string> add_engine(Settings& settings, const GameKind& kind, const OutsideEngineConfig& engine);

// For Option::read_other.
Result<std::string> read_engine_name(std::string_view typed);

}  // namespace qiguan
