// The lines that the two ends of a link exchange, as values. docs/protocol.md describes them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/match/match_config.h"
#include "net/protocol/field_reader.h"

namespace qiguan::net {

inline constexpr std::uint64_t protocol_version = 2;

enum class Role : std::uint8_t { host, guest };
inline constexpr std::array<std::string_view, 2> role_words{"host", "guest"};

// How each end's first line starts.
Fields greeting(const Fields& rest);
// 0 if the line is no greeting.
std::uint64_t greeted_version(FieldReader& line);
// The failure says which end must upgrade, in words that serve at both.
Result<void> check_version(std::uint64_t version, Role sender);

// A player's name, cut to the length that the screens have room for.
std::string tidy_name(std::string_view name);

// `game`: what is played, from the guest's side.
struct GameLine {
    std::string kind;
    Seat guest_seat = Seat::first;
    std::string host_name;
    MatchConfig config;  // only its setup and clock

    Fields fields() const;
    static Result<GameLine> read(FieldReader& line);
    // The full configuration of the guest's match.
    MatchConfig guest_config(const std::string& guest_name) const;
};

// `sync`: how far an end has got, which each says first on every connection.
struct SyncLine {
    std::uint64_t game_number = 0;  // in the series of rematches
    std::uint64_t revision = 0;
    std::size_t length = 0;  // of the transcript
    std::string head;

    Fields fields() const;
    static Result<SyncLine> read(FieldReader& line);
};

}  // namespace qiguan::net
