// The engine protocols UCCI and UCI, which differ only in a few words. Ranks are 0 to 9 in both.
#pragma once

#include "core/game/game_kind.h"

namespace qiguan::xiangqi {

void serve_protocol(LineChannel& channel, Engine& engine, const Setup& setup, const SearchLimits& limits);

}  // namespace qiguan::xiangqi
