// The rules in words, for someone who has never played.
#pragma once

#include <vector>

#include "core/game/game_kind.h"

namespace qiguan::junqi::four {

std::vector<HelpSection> rules_help();

}  // namespace qiguan::junqi::four
