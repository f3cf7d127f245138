// The base of Junqi's engines: it answers in the set-up phase, and otherwise passes on the checked State.
#pragma once

#include <stop_token>

#include "core/base/random.h"
#include "core/game/engine.h"
#include "games/junqi/common/rules/layout.h"
#include "games/junqi/two/rules/state.h"

namespace qiguan::junqi {

class EngineBase : public Engine {
public:
    Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& limits, std::stop_token stop,
                           const Progress& progress) final;

private:
    virtual Layout arrange(const Rules& rules, Random& random) const = 0;
    // The state has a legal move, and in a dark game it is the view of the side to move.
    virtual Analysis choose(const State& state, const SearchLimits& limits, std::stop_token stop,
                            const Progress& progress) = 0;
};

}  // namespace qiguan::junqi
