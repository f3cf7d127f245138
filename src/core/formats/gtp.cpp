#include "core/formats/gtp.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "core/base/exceptions.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/base/version.h"

namespace qiguan::gtp {
namespace {

constexpr double longest_seconds = 1e7;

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

struct CommandLine {
    std::string_view id;
    std::string_view name;
    std::string_view arguments;
};

CommandLine split_command(std::string_view text) {
    const auto [head, tail] = split_first_word(text);
    const bool numbered = head.find_first_not_of("0123456789") == std::string_view::npos;
    const auto [name, rest] = split_first_word(numbered ? tail : text);
    return {numbered ? head : "", name, rest};
}

CommandQueue::Urgency urgency_of(std::string_view line) {
    using enum CommandQueue::Urgency;
    const std::string name = to_lower(split_command(without_noise(line)).name);
    return name == "quit" ? quit : name == "stop" ? stop : none;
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

Server::Server(LineChannel& channel, SearchLimits limits, Milliseconds usual_time)
    : channel_(channel), limits_(std::move(limits)), usual_time_(usual_time) {
    add("protocol_version", 0, always("2"));
    add("name", 0, always(program_name));
    add("version", 0, always(program_version));
    add("known_command", 1, [this](const Arguments& arguments) -> Reply {
        return commands_.contains(to_lower(arguments[0])) ? "true" : "false";
    });
    add("list_commands", 0, [this](const Arguments&) { return list_commands(); });
    add("stop", 0, always(""));
    add("quit", 0, [this](const Arguments&) -> Reply {
        quitting_ = true;
        return "";
    });
    add("time_settings", 3, [this](const Arguments& arguments) { return time_settings(arguments); });
    for (const char* name : {"kgs-time_settings", "kata-time_settings"})
        add(name, 1, [this](const Arguments& arguments) { return named_time_settings(arguments); });
    add("kata-list_time_settings", 0, always("none absolute byoyomi canadian fischer"));
    add("time_left", 3, [this](const Arguments& arguments) { return time_left(arguments); });
}

void Server::add(std::string name, std::size_t least_arguments, Handler handler) {
    commands_[std::move(name)] = {least_arguments, std::move(handler)};
}

void Server::run(const std::function<void(std::stop_token)>& when_idle) {
    queue_.emplace(channel_, urgency_of);
    while (!quitting_) {
        if (when_idle) queue_->while_idle(when_idle);
        const auto line = queue_->next();
        if (!line) return;
        const std::string text = without_noise(*line);
        if (trim(text).empty()) continue;
        const CommandLine command = split_command(text);
        id_ = command.id;
        answer(without_throwing([&] { return execute(command.name, split_words(command.arguments)); }));
    }
}

SearchLimits Server::limits(Seat seat) const {
    SearchLimits limits = limits_;
    if (clocks_[seat]) limit_by_clock(limits, time_control_, *clocks_[seat]);
    if (!limits.level && !limits.move_time && !limits.clock && !limits.nodes && !limits.depth)
        limits.move_time = usual_time_;
    return limits;
}

Result<Analysis> Server::think(Engine& engine, const Game& view, Seat seat, int lines,
                               const Progress& progress) {
    SearchLimits allowed = limits(seat);
    allowed.lines = lines;
    allowed.seed = derive_seed(allowed.seed, searches_++);
    const auto start = std::chrono::steady_clock::now();
    auto analysis = queue_->think(engine, view, seat, allowed, progress);
    // This keeps the clock right for a controller that never sends time_left.
    const auto spent = std::chrono::ceil<Milliseconds>(std::chrono::steady_clock::now() - start);
    if (clocks_[seat]) clocks_[seat] = after_move(time_control_, *clocks_[seat], spent);
    return analysis;
}

Result<Analysis> Server::think_off_the_clock(Engine& engine, const Game& view, Seat seat) {
    return queue_->think(engine, view, seat, limits(seat));
}

Result<Analysis> Server::analyse(Engine& engine, const Game& view, Seat seat, int lines,
                                 const Progress& progress) {
    const SearchLimits endless{
        .threads = limits_.threads, .lines = lines, .seed = limits_.seed, .analysing = true};
    return queue_->think_until_next_line(engine, view, seat, endless, progress);
}

void Server::stream(std::string_view line) {
    if (!std::exchange(streaming_, true)) channel_.write_line("=" + id_);
    if (!line.empty()) channel_.write_line(line);
}

void Server::restart_clocks() {
    const TimeLeft full{time_control_.base};
    clocks_ = {};
    if (time_control_ != TimeControl() && !is_unlimited()) clocks_ = {full, full};
}

// A period without stones is the protocol's way to say that there is no limit.
bool Server::is_unlimited() const {
    return time_control_.period.count() > 0 && time_control_.period_moves == 0;
}

Reply Server::execute(std::string_view name, const Arguments& arguments) {
    const auto found = commands_.find(to_lower(name));
    if (found == commands_.end()) return error("unknown command");
    if (arguments.size() < found->second.least_arguments) return error("syntax error");
    return found->second.handler(arguments);
}

void Server::answer(const Reply& reply) {
    const std::string text = reply ? *reply : reply.error().english();
    if (streaming_) {
        stream(text);
        streaming_ = false;
        return channel_.write_line("");
    }
    const std::vector<std::string_view> lines = split(text, '\n');
    channel_.write_line((reply ? "=" : "?") + id_ + " " + std::string(lines.front()));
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
    time_control_ = {
        .base = *main_time, .period = *period, .period_moves = period->count() > 0 ? *stones : 0};
    counts_periods_ = false;
    restart_clocks();
    return "";
}

// Japanese byo-yomi is played as one move in each period, so that no period is ever used up.
Reply Server::named_time_settings(const Arguments& arguments) {
    const std::string system = to_lower(arguments[0]);
    const std::size_t numbers = arguments.size() - 1;
    if (system == "none") return time_settings({"0", "1", "0"});
    if (system == "absolute" && numbers == 1) return time_settings({arguments[1], "0", "0"});
    if (system == "canadian" && numbers == 3)
        return time_settings({arguments[1], arguments[2], arguments[3]});
    if (system == "byoyomi" && numbers == 3 && parse_unsigned(arguments[3])) {
        Reply set = time_settings({arguments[1], parse_int(arguments[3]) == 0 ? "0" : arguments[2], "1"});
        if (set) counts_periods_ = true;
        return set;
    }
    if (system != "fischer" || numbers != 2 || !parse_seconds(arguments[2])) return error("syntax error");
    Reply set = time_settings({arguments[1], "0", "0"});
    if (set) time_control_.increment = *parse_seconds(arguments[2]);
    return set;
}

Reply Server::time_left(const Arguments& arguments) {
    const auto seat = parse_colour(arguments[0]);
    const auto left = parse_seconds(arguments[1]);
    const auto stones = parse_int(arguments[2]);
    if (!seat || !left || !stones || *stones < 0) return error("syntax error");
    if (!is_unlimited()) clocks_[*seat] = {*left, counts_periods_ ? std::min(*stones, 1) : *stones};
    return "";
}

}  // namespace qiguan::gtp
