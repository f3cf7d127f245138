// One side of a game in the arena. It is only ever shown its own seat's copy of the game.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "tests/bench/arena/config.h"

namespace qiguan::arena {

using Seconds = std::chrono::duration<double>;

// The answer of a player that gives up.
inline constexpr std::string_view resignation = "resign";

// A failure means that the player is broken, and stops the match: it is no result for either side.
class Player {
public:
    virtual ~Player() = default;

    virtual Result<void> begin(const Game& view, Seat seat) = 0;
    // Called after every event, including the player's own, once the view has applied it.
    virtual Result<void> on_event(const Game& /*view*/, Seat /*mover*/, std::string_view /*event*/) {
        return {};
    }
    // An action in any notation, or `resignation`. When the game needs a proposal, that is the action,
    // and an empty one means that the player has no opinion.
    virtual Result<std::string> decide(const Game& view, const SearchLimits& limits) = 0;
    virtual void finish(std::optional<Team> /*winner*/) {}

    // The CPU time that it has used so far.
    virtual Seconds cpu() const = 0;
};

Result<std::unique_ptr<Player>> make_player(const GameKind& kind, const EngineConfig& engine_config);

// These start the engine's command.
Result<std::unique_ptr<Player>> start_outside_player(const GameKind& kind, const EngineConfig& engine_config);
Result<std::unique_ptr<Player>> start_championship_player(const EngineConfig& engine_config);

}  // namespace qiguan::arena
