// What the command line asks the arena to play.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/game/game_kind.h"

namespace qiguan::arena {

// One of the two engines: "classic,depth=4" or "gtp,passes=no:/usr/games/gtp-rhino -l 3".
struct Entrant {
    std::string text;
    std::string name;     // an engine's id, "random", or a protocol
    std::string command;  // empty for a built-in engine
    SearchLimits limits;
    bool own_limits = false;            // the budget is its own, and not the match's
    Options options;                    // a built-in engine's, or a protocol's switches
    std::vector<std::string> greeting;  // lines that an outside engine is sent when it starts
};

// The hypotheses of a sequential test, as the first entrant's lead in Elo.
struct Hypotheses {
    double worse = 0;
    double better = 0;
};

struct Plan {
    const GameKind* kind = nullptr;
    Setup setup;
    std::array<Entrant, 2> entrants;
    int games = 100;
    std::uint64_t seed = 1;
    std::string openings_path;
    int random_plies = 0;
    int most_plies = 2000;
    std::vector<std::string> drawn_reasons;
    std::string results_path;
    std::optional<Hypotheses> sprt;
    bool quiet = false;
    // Everything that shapes the games. A results file resumes only under the same.
    std::string signature;
};

std::string_view usage();
Result<Plan> read_plan(const Catalog& catalog, const std::vector<std::string_view>& arguments);

}  // namespace qiguan::arena
