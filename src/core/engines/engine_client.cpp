#include "core/engines/engine_client.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "core/base/text.h"

namespace qiguan {
namespace {

// An engine that reports its progress may take this many times the patience to start. KataGo tunes itself for
// minutes on a new graphics card.
constexpr int patience_for_noisy_start = 20;

}  // namespace

Result<EngineIdentity> EngineClient::greet() {
    auto identity = start_up();
    starting_ = false;
    return identity;
}

void EngineClient::send(const std::string& command, Milliseconds allowed) {
    if (!command.empty()) last_sent_ = command;
    due_ = Clock::now() + allowed;
    process_.send(command);
}

EngineClient::Clock::time_point EngineClient::deadline() const {
    if (!starting_) return due_ + config_.patience;
    return std::min(std::max(process_.last_heard(), due_) + config_.patience,
                    due_ + config_.patience * patience_for_noisy_start);
}

Failure EngineClient::too_late() const {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(config_.patience).count();
    if (starting_)
        return fail("engine|It is too slow to start, or does not speak {0}: \"{1}\" had no answer for {2} s.",
                    to_upper(config_.protocol->id), excerpt(last_sent_), seconds);
    return fail("engine|It hangs: its answer to \"{0}\" is {1} s late.", excerpt(last_sent_), seconds);
}

Result<std::string> EngineClient::receive() {
    while (Clock::now() < deadline()) {
        auto line = process_.receive(deadline());
        if (!line) return line.failure();
        if (*line) return **std::move(line);
    }
    return too_late();
}

Result<std::optional<std::string>> EngineClient::receive_until(Clock::time_point deadline,
                                                               const std::stop_token& stop) {
    return process_.receive(deadline, stop);
}

Result<std::string> EngineClient::receive_word(std::string_view word) {
    for (;;)
        if (auto line = receive(); !line || split_first_word(*line).first == word) return line;
}

// Once an engine has a move it may think in silence, until it is interrupted.
Result<void> EngineClient::follow(const Stream& stream, const std::stop_token& stop) {
    const auto end = stream.time ? Clock::now() + *stream.time : Clock::time_point::max();
    for (bool interrupted = false;;) {
        const bool may_stop = stream.stops_with_move || stream.has_move();
        if (!interrupted && (stop.stop_requested() || (may_stop && Clock::now() >= end))) {
            send(stream.interrupt);
            interrupted = true;
        }
        const auto late = interrupted || !stream.has_move() ? deadline() : Clock::time_point::max();
        if (Clock::now() >= late) return too_late();
        const auto line = interrupted ? process_.receive(late)
                                      : process_.receive(may_stop ? std::min(late, end) : late, stop);
        if (!line) return line.failure();
        if (*line && stream.take(**line)) return {};
    }
}

std::optional<Milliseconds> EngineClient::time_for_move(const SearchLimits& limits, int moves_left) {
    if (!limits.clock) return limits.move_time;
    const Milliseconds share =
        std::min(*limits.clock / std::max(moves_left, 1) + limits.increment * 3 / 4, *limits.clock / 3);
    return std::min(share, limits.move_time.value_or(share));
}

}  // namespace qiguan
