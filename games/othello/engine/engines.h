// Othello's engines.
#pragma once

#include <memory>
#include <vector>

#include "core/game/game_kind.h"
#include "games/othello/engine/searcher.h"
#include "search/cpu.h"

namespace qiguan::othello {

struct Network;

// `pattern` searches with a trained pattern network, and `classic` with a linear evaluation.
EngineKind pattern_engine();
EngineKind classic_engine();
// Four opponents for beginners. Each follows one idea.
std::vector<EngineKind> simple_engines();

std::unique_ptr<Searcher> pattern_searcher(const Network& network, search::Simd simd, Tables& tables,
                                           NodeCounter& counter);
std::unique_ptr<Searcher> classic_searcher(Tables& tables, NodeCounter& counter);

}  // namespace qiguan::othello
