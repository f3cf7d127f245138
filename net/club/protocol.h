// What a club and its members tell each other, as the fields of a line. docs/dev/club.md has the protocol.
// The store keeps seeks, summaries and states in this form too, so a change to those needs a migration.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/fields.h"
#include "core/match/seat_view.h"
#include "core/session/request.h"
#include "net/club/limits.h"
#include "net/protocol/field_reader.h"

namespace qiguan::club {

using net::FieldReader;

inline constexpr std::uint64_t protocol_version = 1;
inline constexpr std::string_view usual_socket = "/run/qiguan-club/socket";
// Starts every guest's name, so that none is an account's.
inline constexpr char guest_mark = '+';

// Of a seek, and then of the game that it becomes. They count from 1.
using Number = std::uint64_t;

struct Terms {
    std::string game;
    Options options;
    std::string position;
    std::string clock;  // as read_time_control takes it; empty for none
    bool rated = true;

    std::optional<TimeControl> time_control() const;
    // The days for each move, if it is a slow game.
    std::optional<int> days() const;
};
std::string clock_of_days(int days);

// Who has a seat, or may take it.
struct Place {
    enum class Kind : std::uint8_t { open, invited, member, computer };

    Kind kind = Kind::open;
    std::string name;
    int strength = 0;  // a member's rating, or the computer's level

    bool is(Kind wanted, std::string_view member) const { return kind == wanted && name == member; }
};

struct Seek {
    Number number = 0;
    Terms terms;
    std::optional<Seat> side;   // the seeker's; nothing for a draw of lots
    std::vector<Place> places;  // in the order of play, from the seeker's on

    const std::string& seeker() const { return places.front().name; }
    bool is_public() const;
    bool names(std::string_view member) const;
    // Whether the member is told of it.
    bool shows_to(std::string_view member) const { return is_public() || names(member); }
    // The index of the place that the member would get, if there is one.
    std::optional<std::size_t> place_for(std::string_view member) const;
};

struct GameSummary {
    Number number = 0;
    Terms terms;
    std::vector<Place> players;  // by seat
    int moves = 0;
    PerSeat<bool> awaited;  // to act, or to answer an offer
    std::string result;     // first, second or draw; empty while it goes on
    std::string date;       // of its start

    std::optional<Seat> seat_of(std::string_view member) const;
    bool awaits(std::string_view member) const;
};

// A game that ends before every seat has moved is not rated.
bool counts_for_rating(const GameSummary& game);

// What there is to a match besides its log.
struct GameState {
    PerSeat<Duration> time_left;
    bool paused = false;
    bool hints = false;
    std::optional<Offer> offer;
    std::optional<Ending> ending;
    std::optional<Duration> patience;  // how long a member whose clock does not run may still stall

    // After the log has been replayed.
    void impose_on(MatchState& match) const;
};

struct ChatMessage {
    std::string name;
    std::string text;
};

struct Visitor {
    enum class Activity : std::uint8_t { lobby, playing, watching };

    std::string name;
    Activity activity = Activity::lobby;
    Number game = 0;
};

struct LadderRow {
    std::string name;
    int rating = 0;
    int deviation = 0;
    int games = 0;
};

// `write` adds a value's fields to a line, and `read` takes them off.
void write(Fields& line, const Seek& seek);
void write(Fields& line, const GameSummary& summary);
void write(Fields& line, const GameState& state);
void write(Fields& line, const LogEntry& entry);
void write(Fields& line, const SessionEvent& event);
void write(Fields& line, const Request& request);
void write(Fields& line, const ChatMessage& said);
void write(Fields& line, const Visitor& visitor);
void write(Fields& line, const LadderRow& row);
void write(Fields& line, const Message& message);
void write(Fields& line, std::string_view text);
void write(Fields& line, Number number);

void read(FieldReader& line, Seek& seek);
void read(FieldReader& line, GameSummary& summary);
void read(FieldReader& line, GameState& state);
void read(FieldReader& line, LogEntry& entry);
void read(FieldReader& line, SessionEvent& event);
void read(FieldReader& line, Request& request);
void read(FieldReader& line, ChatMessage& said);
void read(FieldReader& line, Visitor& visitor);
void read(FieldReader& line, LadderRow& row);
void read(FieldReader& line, Message& message);
void read(FieldReader& line, std::string& text);
void read(FieldReader& line, Number& number);

// A whole line, with its ending.
template <class... Values>
std::string line_of(const char* verb, const Values&... values) {
    Fields line{verb};
    (write(line, values), ...);
    return encode_fields(line) + '\n';
}

// Reads all the rest of a line.
template <class... Values>
Result<void> read_all(FieldReader& line, Values&... values) {
    (read(line, values), ...);
    return line.complete();
}

// With a member's or a spectator's name for `own`. The deal and the seed are left to the caller.
MatchConfig config_for(const GameSummary& game, std::string_view own);
// A move names the revision that its player saw, so that none is played twice or in another position. In
// set-up the seats act at once, so there only a seat's own entries count.
Number revision_of(const SeatView& view);

}  // namespace qiguan::club
