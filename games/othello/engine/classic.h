// `classic`: alpha-beta over a blend of the four simple ideas, and a perfect ending.
#pragma once

#include "core/game/game_kind.h"
#include "games/othello/engine/searcher.h"

namespace qiguan::othello {

EngineKind classic_engine();

std::unique_ptr<Searcher> classic_searcher(Tables& tables, Effort& effort);

}  // namespace qiguan::othello
