// The host's copy of the game that hears everything. It lives in memory only, and is rebuilt from the two
// players' secrets whenever the guest connects.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "net/protocol/messages.h"
#include "net/session/link_state.h"

namespace qiguan::net {

class Referee {
public:
    static Result<Referee> rebuild(const MatchState& match, const LinkState& link_state,
                                   const Secrets& guest_secrets);

    // Whether the action is legal, in its one spelling, and committed to exactly if it is a secret.
    Result<void> check(Seat seat, const RequestLine& request) const;
    // Plays an entry's action, and gives the entry as the host may know it.
    Result<LogEntry> play(LogEntry entry, const std::string& commitment);

    const std::vector<EntryLine>& guest_log() const { return guest_log_; }

private:
    Referee(std::unique_ptr<Game> game, Seat host) : game_(std::move(game)), host_(host) {}

    std::unique_ptr<Game> game_;
    Seat host_;
    std::vector<EntryLine> guest_log_;
};

// For either end, when the other sends what the rules forbid.
Failure illegal_move(const Message& why);

}  // namespace qiguan::net
