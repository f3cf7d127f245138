#include "net/protocol/messages.h"

#include <array>
#include <utility>

#include "core/base/limits.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/storage/save_keywords.h"

namespace qiguan::net {
namespace {

constexpr std::string_view program_word = "qiguan";
constexpr std::size_t longest_name = 24;
constexpr std::uint64_t most_half_points = 1'000'000;

// In the order of the enums.
constexpr std::array<std::string_view, 4> offer_words{"draw", "undo", "rematch", "hints"};
constexpr std::array<std::string_view, 9> verb_words{"act",    "undo",    "redo",    "resign", "draw",
                                                     "accept", "decline", "rematch", "hints"};

template <class Value>
Result<Value> if_complete(const FieldReader& line, Value value) {
    if (const auto whole = line.complete(); !whole) return whole.failure();
    return value;
}

void append(Fields& line, const Fields& more) {
    line.insert(line.end(), more.begin(), more.end());
}

bool is_answer(Request::Verb verb) {
    return verb == Request::Verb::accept || verb == Request::Verb::decline;
}

}  // namespace

Fields greeting(const Fields& rest) {
    Fields line{std::string(program_word), std::to_string(protocol_version)};
    append(line, rest);
    return line;
}

Result<void> read_greeting(FieldReader& line) {
    const std::uint64_t version = line.verb() == program_word ? line.number() : 0;
    if (version == 0) return fail("The program at the other end is not qiguan.");
    if (version != protocol_version)
        return fail("The two programs use protocol versions {0} and {1}. Update the older qiguan.",
                    protocol_version, version);
    return {};
}

std::string tidy_name(std::string_view name) {
    return std::string(trim(to_utf8(to_code_points(trim(printable(name))).substr(0, longest_name))));
}

Fields GameLine::fields() const {
    Fields line{"game", std::to_string(number), host_commitment, guest_commitment,
                kind,   word_for(guest_seat),   host_name};
    for (const Seat seat : link_seats) line.push_back(std::to_string(config.half_points[seat]));
    append(line, {config.clock ? write_time_control(*config.clock) : "", config.setup.position});
    for (const auto& [id, value] : config.setup.options) append(line, {id, value});
    return line;
}

Result<GameLine> GameLine::read(FieldReader& line) {
    GameLine game{line.number(), line.text(), line.text(), line.text(), line.seat(), tidy_name(line.text())};
    for (const Seat seat : link_seats)
        game.config.half_points[seat] = static_cast<int>(line.number(most_half_points));
    if (const std::string clock = line.text(); !clock.empty()) {
        const auto control = read_time_control(clock);
        if (!control) return line.malformed();
        game.config.clock = *control;
    }
    game.config.setup.position = line.text();
    while (line.more()) {
        const std::string id = line.text();
        game.config.setup.options[id] = line.text();
    }
    return if_complete(line, std::move(game));
}

MatchConfig GameLine::guest_config(const std::string& guest_name) const {
    MatchConfig whole = config;
    whole.players[guest_seat] = {PlayerType::human, guest_name};
    whole.players[partner_of(guest_seat)] = {PlayerType::remote, host_name};

    whole.seed = fresh_seed();
    return whole;
}

Fields EntryLine::fields() const {
    Fields line{"entry", word_for(entry.seat), entry.action};
    if (entry.event != entry.action) append(line, {"heard", entry.event});
    if (!commitment.empty()) append(line, {"sealed", commitment});
    if (entry.time_left) append(line, {"left", std::to_string(entry.time_left->count())});
    return line;
}

Result<EntryLine> EntryLine::read(FieldReader& line) {
    EntryLine told{{.seat = line.seat(), .action = line.text()}};
    told.entry.event = line.take("heard") ? line.text() : told.entry.action;
    if (line.take("sealed")) told.commitment = line.text();
    if (line.take("left")) told.entry.time_left = line.time();
    return if_complete(line, std::move(told));
}

Fields StateLine::fields() const {
    Fields line{"state", std::to_string(revision), std::to_string(granted), std::to_string(length)};
    if (hints) line.emplace_back("hints");
    if (time_left)
        append(line, {"time", std::to_string((*time_left)[Seat::first].count()),
                      std::to_string((*time_left)[Seat::second].count())});
    if (ending)
        append(line, {"ending", word_for(save_keywords::endings, ending->kind), word_for(ending->seat)});
    if (offer) append(line, {"offer", word_for(offer_words, offer->kind), word_for(offer->from)});
    if (declined) append(line, {"declined", word_for(*declined)});
    return line;
}

Result<StateLine> StateLine::read(FieldReader& line) {
    StateLine state{line.number(), line.number(), line.number(limits::tree_moves), line.take("hints")};
    if (line.take("time")) state.time_left = PerSeat<Milliseconds>{line.time(), line.time()};
    if (line.take("ending"))
        state.ending = Ending{line.one_of<Ending::Kind>(save_keywords::endings), line.seat()};
    if (line.take("offer")) state.offer = Offer{line.one_of<Offer::Kind>(offer_words), line.seat()};
    if (line.take("declined")) state.declined = line.seat();
    return if_complete(line, state);
}

Fields RequestLine::fields() const {
    Fields line{"ask", std::to_string(revision), word_for(verb_words, verb)};
    if (is_answer(verb)) line.push_back(word_for(offer_words, *topic));
    if (verb == Request::Verb::act) line.push_back(action);
    if (!salt.empty()) line.push_back(salt);
    return line;
}

Result<RequestLine> RequestLine::read(FieldReader& line) {
    RequestLine request;
    request.revision = line.number();
    request.verb = line.one_of<Request::Verb>(verb_words);
    request.topic =
        is_answer(request.verb) ? line.one_of<Offer::Kind>(offer_words) : offered_by(request.verb);
    if (request.verb == Request::Verb::act) {
        request.action = line.text();
        if (line.more()) request.salt = line.text();
    }
    return if_complete(line, std::move(request));
}

Fields secret_fields(const Secret& secret) {
    return {"secret", secret.text, secret.salt};
}

Result<void> read_secret(FieldReader& line, Secrets& into) {
    if (into.size() == most_secrets) return line.malformed();
    into.push_back({line.text(), line.text()});
    return line.complete();
}

}  // namespace qiguan::net
