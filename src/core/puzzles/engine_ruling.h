// Rules on a move in a puzzle by an engine's search, with the coach's reason for one that fails.
#pragma once

#include <functional>
#include <stop_token>

#include "core/game/puzzle.h"
#include "core/study/judgement.h"

namespace qiguan {

// The caller words the reason for a move that is second best.
Result<PuzzleRuling> rule_by_engine(const GameKind& kind, const PuzzleMove& move, const std::stop_token& stop,
                                    const std::function<PuzzleRuling::Verdict(const Judgement&)>& verdict_of);

// The default engine's best line, from a search of a few seconds that is the same on every machine.
Result<PrincipalVariation> best_line_for(const GameKind& kind, const Game& game, const std::stop_token& stop);

}  // namespace qiguan
