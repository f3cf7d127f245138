// The part of a GTP client that is the same in every game: framing, the clocks, and keeping the engine's
// board in step with ours.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/engines/engine_client.h"

namespace qiguan {

class GtpClient : public EngineClient {
public:
    using EngineClient::EngineClient;

    Result<void> new_game() override;

protected:
    struct Transcript {
        std::vector<std::string> setup;  // commands, from `boardsize` on
        std::vector<std::string> moves;  // "black D4"
    };

    struct Reply {
        bool accepted = false;
        std::string text;  // its lines, joined by spaces
    };

    static std::string colour_word(Seat seat) { return seat == Seat::first ? "black" : "white"; }

    Result<EngineIdentity> start_up() override;
    bool knows(std::string_view command) const { return commands_.contains(command); }
    // `take_line` gets the reply's lines instead, if it is given.
    Result<Reply> try_command(const std::string& command, Milliseconds allowed = {},
                              const std::function<void(std::string_view)>& take_line = {});
    // The same, but a refusal is a failure.
    Result<std::string> ask(const std::string& command, Milliseconds allowed = {});
    static Failure refused(const std::string& command, std::string_view why);

    // Sends only what differs from the last game, so that the engine can keep its tree.
    Result<void> show(const Transcript& game);
    // Returns how long the move may take.
    Result<Milliseconds> tell_time(Seat seat, const SearchLimits& limits);
    // The engine has played this on its own board.
    void note_generated(Seat seat, std::string_view move);
    // An unscored answer by `genmove`.
    Result<Analysis> generate(const ClientSearch& search);

private:
    std::set<std::string, std::less<>> commands_;
    std::optional<Transcript> shown_;
    std::string time_settings_;
};

}  // namespace qiguan
