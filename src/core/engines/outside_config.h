// What the player says of an outside engine: how to run it, and how to set it up.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/options.h"
#include "core/base/result.h"
#include "core/game/game_kind.h"

namespace qiguan {

struct OutsideEngineConfig {
    std::string name;
    const EngineProtocol* protocol = nullptr;
    std::string command;     // for the shell; {threads} and {hash} stand for the two values below
    int threads = 0;         // 0 follows each search's limits
    int hash_megabytes = 0;  // 0 leaves it to the engine
    // How late an answer may be. It is also the longest silence at the start.
    std::chrono::milliseconds patience{30'000};
    Options options;                         // the engine's own, by their names in lower case
    std::vector<std::string> init_commands;  // sent as they are, after the greeting

    // "uci:pikafish"
    std::string text() const { return protocol->id + ":" + command; }
    // `usual_threads` stands in if `threads` is 0.
    std::string shell_command(int usual_threads) const;
};

// Reads PROTOCOL:COMMAND. The name is that of the program.
Result<OutsideEngineConfig> read_outside_engine(const GameKind& kind, std::string_view text);

// The text as a name that suits a setting's key and a save: lower-case letters, digits and hyphens. It is
// never that of a built-in engine.
std::string outside_engine_name(const GameKind& kind, std::string_view text);

}  // namespace qiguan
