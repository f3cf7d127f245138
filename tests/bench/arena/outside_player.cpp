// An outside engine, through the program's own client of its protocol.
#include <memory>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "core/engines/engine_client.h"
#include "tests/bench/arena/failure.h"
#include "tests/bench/arena/process.h"

namespace qiguan::arena {
namespace {

class OutsidePlayer final : public Player {
public:
    OutsidePlayer(OutsideEngineConfig config, std::unique_ptr<Subprocess> process, bool tells_move_time)
        : config_(std::move(config)),
          process_(std::move(process)),
          client_(config_.protocol->make_client(*process_, config_)),
          tells_move_time_(tells_move_time) {}

    Result<void> greet() {
        const auto identity = client_->greet();
        return identity ? Result<void>() : explained(identity.error());
    }

    Result<void> begin(const Game& /*view*/, Seat seat) override {
        seat_ = seat;
        return client_->new_game();
    }

    Result<std::string> decide(const Game& view, const SearchLimits& limits) override {
        SearchLimits told = limits;
        if (!tells_move_time_) told.move_time.reset();
        const auto analysis = client_->search({view, seat_, told});
        if (!analysis) return explained(analysis.error());
        if (analysis->resigns || analysis->lines.empty()) return std::string(resignation);
        return analysis->lines.front().actions.front();
    }

    Seconds cpu() const override { return cpu_of_process_tree(process_->pid()); }

private:
    Failure explained(const Message& why) {
        return failure_of("{}\n{}", why.english(), join(process_->last_errors(), "\n"));
    }

    OutsideEngineConfig config_;
    std::unique_ptr<Subprocess> process_;
    std::unique_ptr<EngineClient> client_;
    bool tells_move_time_;
    Seat seat_ = Seat::first;
};

}  // namespace

Result<std::unique_ptr<Player>> start_outside_player(const GameKind& kind,
                                                     const EngineConfig& engine_config) {
    auto config = read_outside_engine(kind, engine_config.name + ":" + engine_config.command);
    if (!config) return config.failure();
    const SearchLimits& limits = engine_config.limits;
    const bool is_gtp = engine_config.name == "gtp";
    if (is_gtp && engine_config.own_limits && (limits.level || limits.nodes || limits.depth))
        return failure_of("GTP can only limit time; set other limits on the engine's command line.");
    if (!is_gtp && limits.level)
        return failure_of("{} has no levels; give the engine another limit.", engine_config.name);
    config->patience = peer_patience;
    config->init_commands = engine_config.init_commands;
    for (const auto& [name, value] : engine_config.options) config->options[to_lower(name)] = value;
    auto process = Subprocess::start(config->shell_command(limits.threads));
    if (!process) return process.failure();
    // The match's move time would weaken a GTP engine whose command line sets its strength.
    auto player = std::make_unique<OutsidePlayer>(*std::move(config), *std::move(process),
                                                  !is_gtp || engine_config.own_limits);
    if (const auto greeted = player->greet(); !greeted) return greeted.failure();
    return player;
}

}  // namespace qiguan::arena
