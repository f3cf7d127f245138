#include "net/club/protocol.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <utility>

#include "core/base/text.h"

namespace qiguan::club {
namespace {

using net::word_for;
template <std::size_t Count>
using Words = std::array<std::string_view, Count>;

// Each in the order of its enum.
constexpr Words<2> truth_words{"no", "yes"};
constexpr Words<4> place_words{"open", "invited", "member", "computer"};
constexpr Words<4> offer_words{"draw", "undo", "rematch", "hints"};
constexpr Words<3> ending_words{"resignation", "agreement", "time"};
constexpr Words<3> activity_words{"lobby", "playing", "watching"};
constexpr Words<11> verb_words{"act",     "undo",    "redo",  "resign", "draw", "accept",
                               "decline", "rematch", "hints", "say",    "claim"};
constexpr Words<11> event_words{"played",   "taken-back", "offered", "declined", "ended", "restarted",
                                "hints-on", "chat",       "opened",  "refused",  "remark"};
constexpr const char* absent = "-";
constexpr std::uint64_t most_options = 32;

int read_count(FieldReader& line) {
    return static_cast<int>(line.number(INT32_MAX));
}

Seat read_seat(FieldReader& line) {
    return line.one_of<Seat>(seat_ids);
}

void write_time(Fields& line, std::optional<Duration> time) {
    line.push_back(time ? std::to_string(time->count()) : absent);
}

std::optional<Duration> read_time(FieldReader& line) {
    return line.take(absent) ? std::nullopt : std::optional(line.time());
}

void write_terms(Fields& line, const Terms& terms) {
    line.insert(line.end(), {terms.game, terms.position, terms.clock, word_for(truth_words, terms.rated),
                             std::to_string(terms.options.size())});
    for (const auto& [id, value] : terms.options) line.insert(line.end(), {id, value});
}

Terms read_terms(FieldReader& line) {
    Terms terms{.game = line.text(),
                .position = line.text(),
                .clock = line.text(),
                .rated = line.one_of<bool>(truth_words)};
    for (auto count = line.number(most_options); count > 0; --count) {
        const std::string id = line.text();
        terms.options[id] = line.text();
    }
    return terms;
}

void write_places(Fields& line, const std::vector<Place>& places) {
    write(line, places.size());
    for (const Place& place : places)
        line.insert(line.end(),
                    {word_for(place_words, place.kind), place.name, std::to_string(place.strength)});
}

// Never empty.
std::vector<Place> read_places(FieldReader& line) {
    std::vector<Place> places(std::max<std::size_t>(line.number(all_seats.size()), 1));
    for (Place& place : places)
        place = {line.one_of<Place::Kind>(place_words), printable(line.text()), read_count(line)};
    return places;
}

}  // namespace

std::optional<TimeControl> Terms::time_control() const {
    if (clock.empty()) return std::nullopt;
    const auto control = read_time_control(clock);
    return control ? std::optional(*control) : std::nullopt;
}

std::optional<int> Terms::days() const {
    const auto control = time_control();
    const auto days = control ? std::chrono::floor<std::chrono::days>(control->period).count() : 0;
    return days > 0 ? std::optional(static_cast<int>(days)) : std::nullopt;
}

// One period of byo-yomi and no main time.
std::string clock_of_days(int days) {
    return write_time_control({.period = std::chrono::days(days), .periods = 1});
}

bool Seek::is_public() const {
    return std::ranges::count(places, Place::Kind::open, &Place::kind) > 0;
}

bool Seek::names(std::string_view member) const {
    return std::ranges::count(places, member, &Place::name) > 0;
}

std::optional<std::size_t> Seek::place_for(std::string_view member) const {
    const bool is_named = names(member);
    const auto found = std::ranges::find_if(places, [&](const Place& place) {
        return is_named ? place.is(Place::Kind::invited, member) : place.kind == Place::Kind::open;
    });
    return found == places.end() ? std::nullopt : std::optional<std::size_t>(found - places.begin());
}

std::optional<Seat> GameSummary::seat_of(std::string_view member) const {
    for (std::size_t index = 0; index < players.size(); ++index)
        if (players[index].is(Place::Kind::member, member)) return all_seats[index];
    return std::nullopt;
}

bool GameSummary::awaits(std::string_view member) const {
    const auto seat = seat_of(member);
    return seat && awaited[*seat];
}

bool counts_for_rating(const GameSummary& game) {
    return game.terms.rated && !game.result.empty() && game.moves >= std::ssize(game.players);
}

void GameState::impose_on(MatchState& match) const {
    if (ending) match.end(*ending);
    match.set_offer(offer);
    match.set_paused(paused);
    for (const Seat seat : match.seats()) match.set_time_left(seat, time_left[seat]);
}

void write(Fields& line, const Seek& seek) {
    write(line, seek.number);
    write_terms(line, seek.terms);
    line.push_back(seek.side ? word_for(*seek.side) : absent);
    write_places(line, seek.places);
}

void read(FieldReader& line, Seek& seek) {
    seek = {line.number(), read_terms(line),
            line.take(absent) ? std::nullopt : std::optional(read_seat(line)), read_places(line)};
}

void write(Fields& line, const GameSummary& summary) {
    write(line, summary.number);
    write_terms(line, summary.terms);
    write_places(line, summary.players);
    line.insert(line.end(), {std::to_string(summary.moves), summary.result, summary.date});
    for (const Seat seat : all_seats) line.push_back(word_for(truth_words, summary.awaited[seat]));
}

void read(FieldReader& line, GameSummary& summary) {
    summary = {.number = line.number(),
               .terms = read_terms(line),
               .players = read_places(line),
               .moves = read_count(line),
               .result = line.text(),
               .date = printable(line.text())};
    for (const Seat seat : all_seats) summary.awaited[seat] = line.one_of<bool>(truth_words);
}

void write(Fields& line, const GameState& state) {
    for (const Duration left : state.time_left) write_time(line, left);
    line.insert(line.end(), {word_for(truth_words, state.paused), word_for(truth_words, state.hints)});
    write_time(line, state.patience);
    if (state.offer)
        line.insert(line.end(),
                    {"offer", word_for(offer_words, state.offer->kind), word_for(state.offer->from)});
    if (state.ending)
        line.insert(line.end(),
                    {"ending", word_for(ending_words, state.ending->kind), word_for(state.ending->seat)});
}

void read(FieldReader& line, GameState& state) {
    for (const Seat seat : all_seats) state.time_left[seat] = line.time();
    state.paused = line.one_of<bool>(truth_words);
    state.hints = line.one_of<bool>(truth_words);
    state.patience = read_time(line);
    if (line.take("offer")) state.offer = {line.one_of<Offer::Kind>(offer_words), read_seat(line)};
    if (line.take("ending")) state.ending = {line.one_of<Ending::Kind>(ending_words), read_seat(line)};
}

void write(Fields& line, const LogEntry& entry) {
    line.insert(line.end(),
                {word_for(entry.seat), word_for(truth_words, entry.is_note), entry.action, entry.event});
    write_time(line, entry.time_left);
}

void read(FieldReader& line, LogEntry& entry) {
    entry = {read_seat(line), line.one_of<bool>(truth_words), line.text(), line.text(), read_time(line)};
}

void write(Fields& line, const SessionEvent& event) {
    line.insert(line.end(), {word_for(event_words, event.kind), word_for(event.seat)});
    write(line, event.text);
}

void read(FieldReader& line, SessionEvent& event) {
    event = {line.one_of<SessionEvent::Kind>(event_words), read_seat(line), line.message()};
}

// The club knows the seat.
void write(Fields& line, const Request& request) {
    line.insert(line.end(), {word_for(verb_words, request.verb), request.text});
}

void read(FieldReader& line, Request& request) {
    request = {.verb = line.one_of<Request::Verb>(verb_words), .text = line.text()};
}

void write(Fields& line, const ChatMessage& said) {
    line.insert(line.end(), {said.name, said.text});
}

void read(FieldReader& line, ChatMessage& said) {
    said = {printable(line.text()), printable(line.text())};
}

void write(Fields& line, const Visitor& visitor) {
    line.insert(line.end(),
                {visitor.name, word_for(activity_words, visitor.activity), std::to_string(visitor.game)});
}

void read(FieldReader& line, Visitor& visitor) {
    visitor = {printable(line.text()), line.one_of<Visitor::Activity>(activity_words), line.number()};
}

void write(Fields& line, const LadderRow& row) {
    line.push_back(row.name);
    for (const int figure : {row.rating, row.deviation, row.games}) line.push_back(std::to_string(figure));
}

void read(FieldReader& line, LadderRow& row) {
    row = {printable(line.text()), read_count(line), read_count(line), read_count(line)};
}

void write(Fields& line, const Message& message) {
    line = net::with_message(std::move(line), message);
}

void read(FieldReader& line, Message& message) {
    message = line.message();
}

void write(Fields& line, std::string_view text) {
    line.emplace_back(text);
}

void read(FieldReader& line, std::string& text) {
    text = line.text();
}

void write(Fields& line, Number number) {
    line.push_back(std::to_string(number));
}

void read(FieldReader& line, Number& number) {
    number = line.number(UINT64_MAX);
}

MatchConfig config_for(const GameSummary& game, std::string_view own) {
    MatchConfig config{.setup = {game.terms.options, game.terms.position},
                       .clock = game.terms.time_control()};
    for (std::size_t index = 0; index < game.players.size(); ++index) {
        const Place& place = game.players[index];
        Player& player = config.players[all_seats[index]];
        player = {place.is(Place::Kind::member, own) ? PlayerType::human : PlayerType::remote, place.name};
        if (place.kind != Place::Kind::computer) continue;
        player.name = "qiguan level " + std::to_string(place.strength);
        player.level = place.strength;
    }
    return config;
}

Number revision_of(const SeatView& view) {
    if (view.status().phase != Phase::setup) return view.log().size();
    return std::ranges::count(view.log(), view.seat(), [](const Ply& ply) { return ply.entry().seat; });
}

}  // namespace qiguan::club
