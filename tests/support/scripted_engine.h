// Outside engines for tests: shell loops that answer by pattern, and write down what they are sent.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/engines/outside_engine.h"
#include "core/os/files.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::testing {

inline std::unique_ptr<OutsideEngine> outside_engine(const GameKind& kind, std::string_view text) {
    return std::make_unique<OutsideEngine>(must(read_outside_engine(kind, text)),
                                           kind.engines.front().create({}));
}

class ScriptedEngine {
public:
    // `cases` are those of a shell's `case`, on each line.
    ScriptedEngine(const GameKind& kind, const std::string& protocol, const std::string& cases)
        : config_(must(read_outside_engine(kind, protocol + ":while read -r line; do echo \"$line\" >> " +
                                                     log_ + "; case $line in " + cases + " esac; done"))),
          kind_(kind) {
        config_.name = "scripted";
    }

    // It is read when the engine is first asked for.
    OutsideEngineConfig& config() { return config_; }
    OutsideEngine& engine() {
        if (!engine_) engine_ = std::make_unique<OutsideEngine>(config_, kind_.engines.front().create({}));
        return *engine_;
    }
    Result<Analysis> think(const Game& game, const SearchLimits& limits = {.level = 1}) {
        return engine().think(game, next_to_act(game.status()), limits, {}, {});
    }
    // The lines that it has been sent since the last call.
    std::string heard() {
        const std::string all = contents_of(log_);
        return all.substr(std::exchange(heard_, all.size()));
    }

private:
    TemporaryFolder folder_;
    std::string log_ = folder_.write("log", "");
    OutsideEngineConfig config_;
    const GameKind& kind_;
    std::size_t heard_ = 0;
    std::unique_ptr<OutsideEngine> engine_;
};

}  // namespace qiguan::testing
