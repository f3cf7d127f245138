// What the command line asks the arena to play.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/game_kind.h"

namespace qiguan::arena {

// One of the two engines: "classic,depth=4" or "gtp,passes=no:/usr/games/gtp-rhino -l 3".
struct EngineConfig {
    std::string text;
    std::string name;     // an engine's id, "random", or a protocol
    std::string command;  // empty for a built-in engine
    SearchLimits limits;
    bool own_limits = false;                 // the limits are its own, and not the match's
    Options options;                         // a built-in engine's, or a protocol's switches
    std::vector<std::string> init_commands;  // lines that an outside engine is sent when it starts
};

// The hypotheses of a sequential test, as the first engine's lead in Elo.
struct SprtBounds {
    double worse = 0;
    double better = 0;
};

inline constexpr int most_stones = 9;

struct ArenaConfig {
    const GameKind* kind = nullptr;
    Setup setup;
    std::array<EngineConfig, 2> engines;
    int games = 100;
    std::uint64_t seed = 1;
    std::string openings_path;
    int random_plies = 0;
    int max_plies = 2000;
    std::vector<std::string> drawn_reasons;
    std::string results_path;
    std::optional<SprtBounds> sprt;
    std::optional<int> staircase;  // the first game's handicap: see staircase.h
    bool quiet = false;
    // All the arguments that affect the games. A results file is resumed only if its signature is the same.
    std::string signature;
};

std::string_view usage();
Result<ArenaConfig> read_arena_config(const Catalog& catalog, const std::vector<std::string_view>& arguments);

}  // namespace qiguan::arena
