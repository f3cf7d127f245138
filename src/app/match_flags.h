// From the command line's flags to a game, search limits and a match. A refusal is wrong usage.
#pragma once

#include "app/arguments.h"
#include "core/match/match.h"
#include "core/storage/settings.h"

namespace qiguan::app {

// The game's options and the position.
Result<Setup> setup_from(const Arguments& arguments, const GameKind& kind);
// Full strength on one thread, unless the flags say otherwise.
SearchLimits limits_from(const Arguments& arguments);

// The set-up, the seed and the clock, for two people.
Result<MatchConfig> config_from(const Arguments& arguments, const GameKind& kind);
// Drawn from the match's seed for `--side random`.
Seat own_seat(const Arguments& arguments, const GameKind& kind, const MatchConfig& config);
// The player with whichever of --engine, --level and --movetime are given.
Result<Player> with_computer_flags(Player computer, const Arguments& arguments, const GameKind& kind,
                                   Settings& settings);

// Plays --layout and then --moves. A refusal is bad input, and not wrong usage.
Result<void> play_opening(const Arguments& arguments, Match& match);

}  // namespace qiguan::app
