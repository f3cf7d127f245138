// The extra threads of a search.
#pragma once

#include <atomic>
#include <cstddef>
#include <new>
#include <stop_token>
#include <system_error>
#include <thread>
#include <vector>

#include "search/headroom.h"

namespace qiguan::search {

// Runs `work(stop_token, number)` on `threads - 1` threads, numbered from 1, for as long as it lives.
// Where threads or memory run short there are fewer, so a search must not depend on any of them.
class HelperThreads {
public:
    template <class Work>
    HelperThreads(int threads, const Work& work) {
        const auto help = [this, work](const std::stop_token& stop, int number) {
            try {
                work(stop, number);
            } catch (const std::bad_alloc&) {
                lost_one_ = true;
            }
        };
        try {
            // The helpers that have started may have yet to allocate.
            for (int number = 1; number < threads && has_room_for(stack_bytes + number * working_bytes);
                 ++number)
                threads_.emplace_back(help, number);
        } catch (const std::system_error&) {
            return;
        }
    }
    ~HelperThreads() {
        for (std::jthread& thread : threads_) thread.request_stop();
    }

    // Whether a helper ran out of memory, and left its work unfinished.
    bool lost_one() const { return lost_one_; }

private:
    static constexpr std::size_t stack_bytes = std::size_t{8} << 20;
    static constexpr std::size_t working_bytes = std::size_t{4} << 20;

    std::atomic<bool> lost_one_ = false;
    std::vector<std::jthread> threads_;
};

}  // namespace qiguan::search
