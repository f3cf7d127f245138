// From --engine to an engine that Context::make_engine knows.
#pragma once

#include <string>

#include "app/arguments.h"
#include "core/storage/settings.h"

namespace qiguan::app {

// The engine's name, or without the flag that of the settings' default. An outside engine joins the settings
// for this run, and is its default too. A refusal is wrong usage.
Result<std::string> engine_from(const Arguments& arguments, const GameKind& kind, Settings& settings);

}  // namespace qiguan::app
