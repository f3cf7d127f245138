// An outside Xiangqi engine, over UCCI or over UCI with ranks 0-9.
#include <fmt/format.h>

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "tests/bench/arena/failure.h"
#include "tests/bench/arena/process.h"

namespace qiguan::arena {
namespace {

class UcciPlayer final : public Player {
public:
    UcciPlayer(std::unique_ptr<Process> process, const EngineConfig& engine_config)
        : process_(std::move(process)),
          ucci_(engine_config.name == "ucci"),
          strict_(value_of(engine_config.options, "strict") == "yes") {}

    Result<void> begin(const Game& view, Seat /*seat*/) override {
        start_ = view.position();
        moves_.clear();
        // Engines that grew out of chess programs know only the second way to say it.
        if (ucci_) process_->send("setoption newgame");
        if (!strict_) process_->send("ucinewgame");
        process_->send("isready");
        const auto ready = process_->read_until({"readyok"});
        return ready ? Result<void>() : ready.failure();
    }

    Result<void> on_event(const Game& /*view*/, Seat /*mover*/, std::string_view event) override {
        moves_ += fmt::format("{} {}", moves_.empty() ? " moves" : "", event);
        return {};
    }

    Result<std::string> decide(const Game& /*view*/, const SearchLimits& limits) override {
        process_->send("position fen " + start_ + moves_);
        process_->send(go_command(limits));
        const auto answer = process_->read_until({"bestmove", "nobestmove"});
        if (!answer) return answer.failure();
        const auto words = split_words(*answer);
        if (words.size() < 2 || words.back() == resignation) return std::string(resignation);
        return std::string(words[1]);
    }

    Seconds cpu() const override { return process_->cpu(); }

private:
    std::string go_command(const SearchLimits& limits) const {
        std::string command = "go";
        if (limits.depth) command += fmt::format(" depth {}", *limits.depth);
        if (limits.nodes) command += fmt::format(" nodes {}", *limits.nodes);
        if (limits.move_time && strict_)
            command += fmt::format(" time {} movestogo 1", limits.move_time->count());
        if (limits.move_time && !strict_) command += fmt::format(" movetime {}", limits.move_time->count());
        if (!limits.clock) return command;
        const auto left = limits.clock->count();
        const auto increment = limits.increment.count();
        return command + (ucci_ ? fmt::format(" time {} increment {}", left, increment)
                                : fmt::format(" wtime {0} btime {0} winc {1} binc {1}", left, increment));
    }

    std::unique_ptr<Process> process_;
    bool ucci_;
    bool strict_;  // it knows nothing beyond the UCCI standard, which has no movetime
    std::string start_;
    std::string moves_;
};

}  // namespace

Result<std::unique_ptr<Player>> start_ucci_player(const EngineConfig& engine_config) {
    if (engine_config.limits.level)
        return failure_of("{} has no levels; give the engine another limit.", engine_config.name);
    auto started = Process::start(engine_config.command);
    if (!started) return started.failure();
    Process& process = **started;
    process.send(engine_config.name);
    const std::string done = engine_config.name + "ok";
    for (;;) {
        const auto line = process.read_until({done, "option usemillisec"});
        if (!line) return line.failure();
        if (line->starts_with(done)) break;
        process.send("setoption usemillisec true");
    }
    for (const std::string& line : engine_config.init_commands) process.send(line);
    return std::make_unique<UcciPlayer>(*std::move(started), engine_config);
}

}  // namespace qiguan::arena
