// The textbook opponents, kept simple as a baseline: six priorities in flip mode, fixed-depth minimax in open
// mode, and minimax on one guessed board in dark mode.
#pragma once

#include <cstdint>
#include <vector>

#include "core/game/game_kind.h"
#include "games/junqi/two/rules/state.h"
#include "search/limiter.h"

namespace qiguan::junqi {

EngineKind classic_engine();

Move by_six_priorities(const State& state, Random& random);
// The view, with a guess in place of every unknown piece.
Position guessed_board(const Position& view, const Deductions& deductions);

struct BestMoves {
    std::vector<Move> moves;  // all that tie, in scan order; those searched so far if it was stopped
    int score = 0;            // for the side to move, in thirds of a point
    std::uint64_t nodes = 0;
};

BestMoves minimax(const Position& position, int depth, search::Limiter& limiter);

}  // namespace qiguan::junqi
