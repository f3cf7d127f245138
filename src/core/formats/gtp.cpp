#include "core/formats/gtp.h"

#include <algorithm>
#include <cmath>

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/base/version.h"

namespace qiguan::gtp {
namespace {

constexpr double longest_seconds = 1e7;
// Main time that is worth fewer byo-yomi moves than this is not worth planning with.
constexpr int planned_moves = 20;

// Drops the comment and the control characters, as the protocol prescribes.
std::string without_noise(std::string_view line) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    std::string kept;
    for (const char character : line.substr(0, line.find('#'))) {
        const bool control = static_cast<unsigned char>(character) < ' ' || character == '\x7f';
        if (!control || character == '\t') kept += character;
    }
    return kept;
}

// The protocol asks for whole seconds, but some controllers send fractions, or less than nothing.
std::optional<Milliseconds> parse_seconds(std::string_view word) {
    const auto seconds = parse_decimal(word);
    if (!seconds) return std::nullopt;
    return Milliseconds{std::llround(std::clamp(*seconds, 0.0, longest_seconds) * 1000)};
}

Server::Handler always(std::string_view text) {
    return [text](const Arguments&) -> Reply { return std::string(text); };
}

}  // namespace

Failure error(std::string_view text) {
    return {Message::verbatim(text)};
}

std::optional<Seat> parse_colour(std::string_view word) {
    const std::string colour = to_lower(word);
    if (colour == "b" || colour == "black") return Seat::first;
    if (colour == "w" || colour == "white") return Seat::second;
    return std::nullopt;
}

Clock::Clock(Milliseconds main_time, Milliseconds period, int period_stones)
    : main_time_(main_time), period_(period), period_stones_(period.count() > 0 ? period_stones : 0) {
    restart();
}

void Clock::restart() {
    // A period without stones is the protocol's way to say that there is no limit.
    running_ = period_.count() > 0 ? period_stones_ > 0 : main_time_.count() > 0;
    left_ = main_time_;
    stones_left_ = 0;
}

void Clock::set(Milliseconds left, int stones) {
    const bool unlimited = period_.count() > 0 && period_stones_ == 0;
    running_ = !unlimited;
    left_ = left;
    stones_left_ = stones;
}

void Clock::charge(Milliseconds spent) {
    left_ -= spent;
    if (period_stones_ == 0) return;
    if (stones_left_ == 0 && left_.count() <= 0) set(left_ + period_, period_stones_);
    if (stones_left_ > 0 && --stones_left_ == 0) set(period_, period_stones_);
}

void Clock::limit(SearchLimits& limits) const {
    if (!running_) return;
    const Milliseconds per_stone = period_stones_ > 0 ? period_ / period_stones_ : Milliseconds{0};
    if (stones_left_ == 0 && (period_stones_ == 0 || left_ >= per_stone * planned_moves)) {
        limits.clock = std::max(left_, Milliseconds{0});
        limits.increment = per_stone;
        return;
    }
    const Milliseconds share = stones_left_ > 0 ? left_ / stones_left_ : per_stone;
    const Milliseconds safe_share = std::max(share * 9 / 10, Milliseconds{1});
    limits.move_time = std::min(safe_share, limits.move_time.value_or(safe_share));
}

Server::Server(LineChannel& channel, SearchLimits limits, Milliseconds usual_time)
    : channel_(channel), limits_(std::move(limits)), usual_time_(usual_time) {
    add("protocol_version", 0, always("2"));
    add("name", 0, always(program_name));
    add("version", 0, always(program_version));
    add("known_command", 1, [this](const Arguments& arguments) -> Reply {
        return commands_.contains(to_lower(arguments[0])) ? "true" : "false";
    });
    add("list_commands", 0, [this](const Arguments&) { return list_commands(); });
    add("quit", 0, [this](const Arguments&) -> Reply {
        quitting_ = true;
        return "";
    });
    add("time_settings", 3, [this](const Arguments& arguments) { return time_settings(arguments); });
    add("time_left", 3, [this](const Arguments& arguments) { return time_left(arguments); });
}

void Server::add(std::string name, std::size_t least_arguments, Handler handler) {
    commands_[std::move(name)] = {least_arguments, std::move(handler)};
}

void Server::run() {
    while (!quitting_) {
        const auto line = channel_.read_line();
        if (!line) return;
        const std::string text = without_noise(*line);
        const auto [head, tail] = split_first_word(text);
        if (head.empty()) continue;
        const bool numbered = head.find_first_not_of("0123456789") == std::string_view::npos;
        const auto [name, rest] = split_first_word(numbered ? tail : text);
        answer(numbered ? head : "", execute(name, split_words(rest)));
    }
}

SearchLimits Server::limits(Seat seat) const {
    SearchLimits limits = limits_;
    clocks_[seat].limit(limits);
    if (!limits.level && !limits.move_time && !limits.clock && !limits.nodes && !limits.depth)
        limits.move_time = usual_time_;
    return limits;
}

Result<Analysis> Server::think(Engine& engine, const Game& view, Seat seat) {
    SearchLimits allowed = limits(seat);
    allowed.seed = derive_seed(allowed.seed, thoughts_++);
    const auto start = std::chrono::steady_clock::now();
    auto analysis = engine.think(view, seat, allowed, {}, {});
    clocks_[seat].charge(std::chrono::ceil<Milliseconds>(std::chrono::steady_clock::now() - start));
    return analysis;
}

void Server::restart_clocks() {
    for (const Seat seat : both_seats) clocks_[seat].restart();
}

Reply Server::execute(std::string_view name, const Arguments& arguments) {
    const auto found = commands_.find(to_lower(name));
    if (found == commands_.end()) return error("unknown command");
    if (arguments.size() < found->second.least_arguments) return error("syntax error");
    return found->second.handler(arguments);
}

void Server::answer(std::string_view id, const Reply& reply) {
    const std::string text = reply ? *reply : reply.error().english();
    const std::vector<std::string_view> lines = split(text, '\n');
    channel_.write_line((reply ? "=" : "?") + std::string(id) + " " + std::string(lines.front()));
    // An empty line would end the reply early.
    for (std::size_t index = 1; index < lines.size(); ++index)
        if (!lines[index].empty()) channel_.write_line(lines[index]);
    channel_.write_line("");
}

Reply Server::list_commands() const {
    std::vector<std::string> names;
    names.reserve(commands_.size());
    for (const auto& [name, command] : commands_) names.push_back(name);
    return join(names, "\n");
}

Reply Server::time_settings(const Arguments& arguments) {
    const auto main_time = parse_seconds(arguments[0]);
    const auto period = parse_seconds(arguments[1]);
    const auto stones = parse_int(arguments[2]);
    if (!main_time || !period || !stones || *stones < 0) return error("syntax error");
    for (const Seat seat : both_seats) clocks_[seat] = Clock(*main_time, *period, *stones);
    return "";
}

Reply Server::time_left(const Arguments& arguments) {
    const auto seat = parse_colour(arguments[0]);
    const auto left = parse_seconds(arguments[1]);
    const auto stones = parse_int(arguments[2]);
    if (!seat || !left || !stones || *stones < 0) return error("syntax error");
    clocks_[*seat].set(*left, *stones);
    return "";
}

}  // namespace qiguan::gtp
