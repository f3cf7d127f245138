// The controller's side of an engine protocol. Each game's protocol/ folder has the clients for its own.
// Calls block, and after a failure the client is of no further use.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/engines/outside_config.h"
#include "core/game/engine.h"
#include "core/os/subprocess.h"

namespace qiguan {

// What an engine says of itself. It is the engine's text, and not yet safe to show.
struct EngineIdentity {
    struct Setting {
        std::string name;
        std::string value;    // its default
        std::string choices;  // "1..512", "true|false"; may be empty
    };

    std::string name;
    std::vector<Setting> options;
};

// The limits have no level. Without any, an analysis goes on until the stop, and a move takes as long as the
// engine's own settings say.
struct ClientSearch {
    const Game& game;
    Seat seat;
    const SearchLimits& limits;
    std::stop_token stop;
    Progress progress;

    void report(const Analysis& so_far) const {
        if (progress) progress(so_far);
    }
};

class EngineClient {
public:
    EngineClient(Subprocess& process, const OutsideEngineConfig& config)
        : process_(process), config_(config) {}
    virtual ~EngineClient() = default;

    // Call it first. It waits for the engine to start, and sets it up.
    Result<EngineIdentity> greet();
    // What it has learnt of one game is not to help it in the next.
    virtual Result<void> new_game() { return {}; }
    // The moves are the engine's word, and may be illegal. A resignation may have no line.
    virtual Result<Analysis> search(const ClientSearch& search) = 0;

protected:
    using Clock = Subprocess::Clock;

    // A search whose output is a stream of lines.
    struct Stream {
        std::optional<Milliseconds> time;            // after which it is interrupted
        std::string interrupt;                       // the command that does so
        std::function<bool(std::string_view)> take;  // returns true for the last line
        std::function<bool()> has_move;
        bool stops_with_move = false;  // an interrupted search names a move, even if it had reported none
    };

    virtual Result<EngineIdentity> start_up() = 0;

    const OutsideEngineConfig& config() const { return config_; }
    int threads_for(const SearchLimits& limits) const {
        return config_.threads > 0 ? config_.threads : limits.threads;
    }
    // The answer is due after `allowed`.
    void send(const std::string& command, Milliseconds allowed = {});
    // The next line. Fails once the answer is later than the configured patience.
    Result<std::string> receive();
    // Nothing at the deadline or the stop, which is no fault.
    Result<std::optional<std::string>> receive_until(Clock::time_point deadline, const std::stop_token& stop);
    // Skips lines until one has this first word.
    Result<std::string> receive_word(std::string_view word);
    Result<void> follow(const Stream& stream, const std::stop_token& stop);

    // The time for one move, for an engine that is not told of the clock.
    static std::optional<Milliseconds> time_for_move(const SearchLimits& limits, int moves_left);

private:
    Clock::time_point deadline() const;
    Failure too_late() const;

    Subprocess& process_;
    const OutsideEngineConfig& config_;
    std::string last_sent_;
    Clock::time_point due_;
    bool starting_ = true;
};

}  // namespace qiguan
