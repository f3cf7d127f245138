// The lines that the two ends of a link exchange, as values. docs/protocol.md describes them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/session/request.h"
#include "net/crypto/commitment.h"
#include "net/protocol/field_reader.h"

namespace qiguan::net {

inline constexpr std::uint64_t protocol_version = 1;

// How each end's first line starts.
Fields greeting(const Fields& rest);
Result<void> read_greeting(FieldReader& line);

// A player's name as it may be shown: one short line.
std::string tidy_name(std::string_view name);

// `game`: what is played, from the guest's side.
struct GameLine {
    std::uint64_t number = 0;      // in the series of rematches
    std::string host_commitment;   // of each share of the deal
    std::string guest_commitment;  // empty until the guest has shown one
    std::string kind;
    Seat guest_seat = Seat::first;
    std::string host_name;
    MatchConfig config;  // only its setup, clock and half points

    Fields fields() const;
    static Result<GameLine> read(FieldReader& line);
    // The full configuration of the guest's match.
    MatchConfig guest_config(const std::string& guest_name) const;
};

// `entry`: a line of the log, as the guest may know it.
struct EntryLine {
    LogEntry entry;
    std::string commitment;  // empty unless the action is a secret

    Fields fields() const;
    static Result<EntryLine> read(FieldReader& line);
};

// `state`: ends an update, and says all that the log does not.
struct StateLine {
    std::uint64_t revision = 0;  // counts the changes to the log and the ending
    std::uint64_t granted = 0;   // counts the guest's requests that were carried out
    std::size_t length = 0;      // of the log, whose last entries are those of this update
    bool hints = false;
    std::optional<PerSeat<Milliseconds>> time_left;
    std::optional<Ending> ending;
    std::optional<Offer> offer;
    std::optional<Seat> declined;

    Fields fields() const;
    static Result<StateLine> read(FieldReader& line);
};

// `ask`: a request that the host must rule on, whichever player made it.
struct RequestLine {
    Request::Verb verb = Request::Verb::act;
    std::uint64_t revision = 0;        // that the player was looking at
    std::optional<Offer::Kind> topic;  // what is offered or answered
    std::string action;
    std::string salt;  // empty unless the action is a secret

    Fields fields() const;
    static Result<RequestLine> read(FieldReader& line);
};

// `secret`. No game has nearly this many.
inline constexpr std::size_t most_secrets = 64;
Fields secret_fields(const Secret& secret);
Result<void> read_secret(FieldReader& line, Secrets& into);

}  // namespace qiguan::net
