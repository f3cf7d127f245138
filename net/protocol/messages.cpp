#include "net/protocol/messages.h"

#include <algorithm>
#include <utility>

#include "core/base/random.h"
#include "core/base/text.h"

namespace qiguan::net {
namespace {

constexpr std::string_view program_word = "qiguan";
constexpr std::size_t longest_name = 24;

template <class Value>
Result<Value> if_complete(const FieldReader& line, Value value) {
    if (const auto whole = line.complete(); !whole) return whole.failure();
    return value;
}

void append(Fields& line, const Fields& more) {
    line.insert(line.end(), more.begin(), more.end());
}

}  // namespace

Fields greeting(const Fields& rest) {
    Fields line{std::string(program_word), std::to_string(protocol_version)};
    append(line, rest);
    return line;
}

std::uint64_t greeted_version(FieldReader& line) {
    // A guest of version 1 waits to be greeted, so its first line is a heartbeat.
    if (line.verb() == "ping") return 1;
    return line.verb() == program_word ? line.number() : 0;
}

Result<void> check_version(std::uint64_t version, Role sender) {
    if (version == protocol_version) return {};
    if (version == 0) return fail("The program at the other end is not qiguan.");
    const auto [older, newer] = std::minmax(version, protocol_version);
    if ((version == older) == (sender == Role::host))
        return fail(
            "The host must upgrade qiguan: it speaks protocol version {0}, and the guest's version {1}.",
            older, newer);
    return fail("The guest must upgrade qiguan: it speaks protocol version {0}, and the host's version {1}.",
                older, newer);
}

std::string tidy_name(std::string_view name) {
    return std::string(trim(to_utf8(to_code_points(trim(name)).substr(0, longest_name))));
}

Fields GameLine::fields() const {
    Fields line{"game", kind, word_for(guest_seat), host_name};
    append(line, {config.clock ? write_time_control(*config.clock) : "", config.setup.position});
    for (const auto& [id, value] : config.setup.options) append(line, {id, value});
    return line;
}

Result<GameLine> GameLine::read(FieldReader& line) {
    GameLine game{line.text(), line.seat(), tidy_name(line.text())};
    if (const std::string clock = line.text(); !clock.empty()) {
        const auto control = read_time_control(clock);
        if (!control) return line.malformed();
        game.config.clock = *control;
    }
    game.config.setup.position = printable(line.text());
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

Fields SyncLine::fields() const {
    return {"sync", std::to_string(game_number), std::to_string(revision), std::to_string(length), head};
}

Result<SyncLine> SyncLine::read(FieldReader& line) {
    SyncLine sync{line.number(), line.number(), line.number(), line.text()};
    return if_complete(line, std::move(sync));
}

}  // namespace qiguan::net
