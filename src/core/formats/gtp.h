// The part of the Go Text Protocol, version 2, that is the same in every game: framing, the
// administrative commands and the clocks. A game adds its own commands and runs the server.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/command_queue.h"
#include "core/game/engine.h"
#include "core/game/line_channel.h"
#include "core/game/time_control.h"

namespace qiguan::gtp {

using Arguments = std::vector<std::string_view>;
// The text after "=", which may have several lines, or the error after "?".
using Reply = Result<std::string>;

// An error in the protocol's own words ("illegal move"), which controllers match and nobody translates.
Failure error(std::string_view text);
// "b", "black", "w" or "white", in any letter case.
std::optional<Seat> parse_colour(std::string_view word);

// Knows protocol_version, name, version, known_command, list_commands, stop and quit, and the time commands
// of GTP, KGS and KataGo.
class Server {
public:
    using Handler = std::function<Reply(const Arguments&)>;

    // A search takes `usual_time` when neither the flags nor the controller sets any limit.
    Server(LineChannel& channel, SearchLimits limits, Milliseconds usual_time);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    // With fewer than `least_arguments` the answer is "syntax error", and the handler is not called.
    void add(std::string name, std::size_t least_arguments, Handler handler);
    // Answers commands until `quit` or the end of input. `when_idle` gets the time between them, and must
    // return when it is stopped.
    void run(const std::function<void(std::stop_token)>& when_idle = {});

    SearchLimits limits(Seat seat) const;
    // Searches within the seat's limits, with a new seed each time, and charges the seat's clock.
    Result<Analysis> think(Engine& engine, const Game& view, Seat seat, int lines = 1,
                           const Progress& progress = {});
    // Searches without a limit, until the controller sends any line.
    Result<Analysis> analyse(Engine& engine, const Game& view, Seat seat, int lines,
                             const Progress& progress);
    // Writes a line of the reply before the handler has returned. The reply can then no longer be an error.
    void stream(std::string_view line = {});
    // A search that no clock pays for. Like the other, it heeds `stop` and `quit`.
    Result<Analysis> think_off_the_clock(Engine& engine, const Game& view, Seat seat);
    // For clear_board.
    void restart_clocks();

private:
    struct Command {
        std::size_t least_arguments = 0;
        Handler handler;
    };

    Reply execute(std::string_view name, const Arguments& arguments);
    void answer(const Reply& reply);
    Reply list_commands() const;
    Reply time_settings(const Arguments& arguments);
    Reply named_time_settings(const Arguments& arguments);
    Reply time_left(const Arguments& arguments);
    bool is_unlimited() const;

    LineChannel& channel_;
    SearchLimits limits_;
    Milliseconds usual_time_;
    std::map<std::string, Command, std::less<>> commands_;
    TimeControl time_control_;
    PerSeat<std::optional<TimeLeft>> clocks_;  // nothing where there is no limit
    std::uint64_t searches_ = 0;
    bool counts_periods_ = false;  // in Japanese byo-yomi, `time_left` gives periods instead of stones
    std::string id_;               // of the command that is being answered
    bool streaming_ = false;
    bool quitting_ = false;
    std::optional<CommandQueue> queue_;  // from the start of `run`
};

}  // namespace qiguan::gtp
