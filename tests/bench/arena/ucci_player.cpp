// An outside Xiangqi engine, over UCCI or over UCI with ranks 0-9.
#include "core/base/text.h"
#include "tests/bench/arena/process.h"
#include "tests/bench/arena/trouble.h"

namespace qiguan::arena {
namespace {

class UcciPlayer final : public Player {
public:
    UcciPlayer(std::unique_ptr<Process> process, const Entrant& entrant)
        : process_(std::move(process)),
          ucci_(entrant.name == "ucci"),
          strict_(value_of(entrant.options, "strict") == "yes") {}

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

    Result<void> hear(const Game& /*view*/, Seat /*mover*/, std::string_view event) override {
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

Result<std::unique_ptr<Player>> start_ucci_player(const Entrant& entrant) {
    if (entrant.limits.level)
        return trouble("{} has no levels; give the engine another limit.", entrant.name);
    auto started = Process::start(entrant.command);
    if (!started) return started.failure();
    Process& process = **started;
    process.send(entrant.name);
    const std::string done = entrant.name + "ok";
    for (;;) {
        const auto line = process.read_until({done, "option usemillisec"});
        if (!line) return line.failure();
        if (line->starts_with(done)) break;
        process.send("setoption usemillisec true");
    }
    for (const std::string& line : entrant.greeting) process.send(line);
    return std::make_unique<UcciPlayer>(*std::move(started), entrant);
}

}  // namespace qiguan::arena
