// For an engine protocol whose commands are answered in order. A thread reads ahead of the answers, so that a
// stop or a quit is heard during a search.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>

#include "core/game/engine.h"
#include "core/game/line_channel.h"

namespace qiguan {

class CommandQueue {
public:
    enum class Urgency : std::uint8_t {
        none,
        stop,  // every search before it answers at once
        quit,  // no search before it lasts beyond `last_search_time`, and nothing after it is read
    };
    using Classify = Urgency (*)(std::string_view line);
    // Scripts send their moves and `quit` together, and still want real answers.
    static constexpr Milliseconds last_search_time{3000};

    // The caller must read on until the quit or the end of input, since destroying it waits for either.
    CommandQueue(LineChannel& channel, Classify classify);

    // Waits for a line. Nothing at the end of input.
    std::optional<std::string> next();
    Result<Analysis> think(Engine& engine, const Game& view, Seat seat, const SearchLimits& limits,
                           const Progress& progress = {});
    // Any line ends this search, and so does the end of input. It returns no sooner.
    Result<Analysis> think_until_next_line(Engine& engine, const Game& view, Seat seat,
                                           const SearchLimits& limits, const Progress& progress);
    // Runs `work` if no line is waiting, and stops it when one comes.
    void while_idle(const std::function<void(std::stop_token)>& work);

private:
    struct Entry {
        std::string line;
        Urgency urgency;
    };

    struct Search {
        std::stop_source stop;
        std::chrono::steady_clock::time_point start;
    };

    // Runs `work(stop_token)` as the current search, with the lock released.
    template <class Work>
    auto run_search(std::unique_lock<std::mutex>& lock, const Work& work);
    void stop_if_due();
    void read_ahead(const std::stop_token& closing);
    void time_last_searches(const std::stop_token& closing);

    LineChannel& channel_;
    Classify classify_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<Entry> waiting_;
    std::size_t waiting_bytes_ = 0;
    int waiting_stops_ = 0;
    bool any_line_stops_ = false;
    bool ended_ = false;
    std::optional<Search> search_;
    std::jthread reader_;
};

}  // namespace qiguan
