#include "core/formats/command_queue.h"

#include <utility>

#include "core/base/exceptions.h"

namespace qiguan {
namespace {

constexpr std::size_t most_waiting_bytes = std::size_t{4} << 20;

std::size_t cost_of(const std::string& line) {
    return sizeof(std::string) + line.size();
}

}  // namespace

CommandQueue::CommandQueue(LineChannel& channel, Classify classify)
    : channel_(channel),
      classify_(classify),
      reader_([this](const std::stop_token& closing) { read_ahead(closing); }) {}

// The caller holds the mutex.
void CommandQueue::stop_if_due() {
    if (search_ && (waiting_stops_ > 0 || (any_line_stops_ && (ended_ || !waiting_.empty()))))
        search_->stop.request_stop();
}

void CommandQueue::read_ahead(const std::stop_token& closing) {
    Urgency urgency = Urgency::none;
    while (urgency != Urgency::quit && !closing.stop_requested()) {
        auto line = channel_.read_line();
        if (!line) break;
        urgency = classify_(*line);
        std::unique_lock lock(mutex_);
        if (urgency == Urgency::stop) ++waiting_stops_;
        waiting_bytes_ += cost_of(*line);
        waiting_.push_back({*std::move(line), urgency});
        stop_if_due();
        changed_.notify_all();
        changed_.wait(lock, closing,
                      [&] { return urgency == Urgency::quit || waiting_bytes_ < most_waiting_bytes; });
    }
    {
        const std::lock_guard lock(mutex_);
        ended_ = true;
        stop_if_due();
        changed_.notify_all();
    }
    if (urgency == Urgency::quit) time_last_searches(closing);
}

void CommandQueue::time_last_searches(const std::stop_token& closing) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, closing, [this] { return search_ && !search_->stop.stop_requested(); })) {
        Search timed = *search_;
        changed_.wait_until(lock, closing, timed.start + last_search_time,
                            [&] { return !search_ || search_->stop != timed.stop; });
        timed.stop.request_stop();
    }
}

std::optional<std::string> CommandQueue::next() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return ended_ || !waiting_.empty(); });
    if (waiting_.empty()) return std::nullopt;
    Entry entry = std::move(waiting_.front());
    waiting_.pop_front();
    waiting_bytes_ -= cost_of(entry.line);
    if (entry.urgency == Urgency::stop) --waiting_stops_;
    changed_.notify_all();
    return std::move(entry.line);
}

template <class Work>
auto CommandQueue::run_search(std::unique_lock<std::mutex>& lock, const Work& work) {
    search_ = Search{.start = std::chrono::steady_clock::now()};
    stop_if_due();
    const std::stop_token stop = search_->stop.get_token();
    changed_.notify_all();
    lock.unlock();
    auto result = without_throwing([&] { return work(stop); });
    lock.lock();
    search_.reset();
    changed_.notify_all();
    return result;
}

Result<Analysis> CommandQueue::think(Engine& engine, const Game& view, Seat seat, const SearchLimits& limits,
                                     const Progress& progress) {
    std::unique_lock lock(mutex_);
    return run_search(
        lock, [&](const std::stop_token& stop) { return engine.think(view, seat, limits, stop, progress); });
}

void CommandQueue::while_idle(const std::function<void(std::stop_token)>& work) {
    std::unique_lock lock(mutex_);
    if (ended_ || !waiting_.empty()) return;
    any_line_stops_ = true;
    (void)run_search(lock, [&](const std::stop_token& stop) -> Result<void> {
        work(stop);
        return {};
    });
    any_line_stops_ = false;
}

Result<Analysis> CommandQueue::think_until_next_line(Engine& engine, const Game& view, Seat seat,
                                                     const SearchLimits& limits, const Progress& progress) {
    std::unique_lock lock(mutex_);
    any_line_stops_ = true;
    lock.unlock();
    auto analysis = think(engine, view, seat, limits, progress);
    if (analysis) progress(*analysis);
    lock.lock();
    changed_.wait(lock, [&] { return !analysis || ended_ || !waiting_.empty(); });
    any_line_stops_ = false;
    return analysis;
}

}  // namespace qiguan
