#include "tests/bench/arena/player.h"

#include <ctime>
#include <utility>

#include "tests/bench/arena/failure.h"

namespace qiguan::arena {
namespace {

// The arena plays one game at a time, so all the CPU time of the process during a search belongs to that
// engine.
Seconds process_cpu() {
    return Seconds(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}

class BuiltInPlayer final : public Player {
public:
    BuiltInPlayer(const EngineKind& kind, Options options) : kind_(kind), options_(std::move(options)) {}

    Result<void> begin(const Game& /*view*/, Seat seat) override {
        engine_ = kind_.create(options_);
        seat_ = seat;
        return {};
    }

    Result<std::string> decide(const Game& view, const SearchLimits& limits) override {
        const Seconds before = process_cpu();
        const auto analysis = engine_->think(view, seat_, limits, {}, {});
        cpu_ += process_cpu() - before;
        if (!analysis) return analysis.failure();
        if (analysis->resigns && view.status().phase == Phase::play) return std::string(resignation);
        if (analysis->lines.empty()) return failure_of("It answered with no move.");
        return analysis->lines.front().actions.front();
    }

    Seconds cpu() const override { return cpu_; }

private:
    const EngineKind& kind_;
    Options options_;
    std::unique_ptr<Engine> engine_;
    Seat seat_ = Seat::first;
    Seconds cpu_{};
};

class RandomPlayer final : public Player {
public:
    explicit RandomPlayer(const GameKind& kind) : kind_(kind) {}

    Result<void> begin(const Game& /*view*/, Seat seat) override {
        seat_ = seat;
        return {};
    }

    Result<std::string> decide(const Game& view, const SearchLimits& limits) override {
        Random random(limits.seed);
        const Status status = view.status();
        if (status.needs_proposal) return "";
        if (status.phase == Phase::setup && kind_.layouts) return "layout " + kind_.layouts->random(random);
        return random.pick(view.choices(seat_)).action;
    }

    Seconds cpu() const override { return {}; }

private:
    const GameKind& kind_;
    Seat seat_ = Seat::first;
};

}  // namespace

Result<std::unique_ptr<Player>> make_player(const GameKind& kind, const EngineConfig& engine_config) {
    if (engine_config.name == "junqi" && kind.id == "junqi") return start_championship_player(engine_config);
    if (!engine_config.command.empty()) return start_outside_player(kind, engine_config);
    if (engine_config.name == "random") return std::make_unique<RandomPlayer>(kind);
    const auto engine = find_engine(kind, engine_config.name == "default" ? "" : engine_config.name);
    if (!engine) return engine.failure();
    auto options = complete_options(kind.engine_options, engine_config.options);
    if (!options) return options.failure();
    return std::make_unique<BuiltInPlayer>(**engine, *std::move(options));
}

}  // namespace qiguan::arena
