// The extra threads of a search.
#pragma once

#include <stop_token>
#include <thread>
#include <vector>

namespace qiguan::search {

// Runs `work(stop_token, number)` on `threads - 1` threads, numbered from 1, for as long as it lives.
class HelperThreads {
public:
    template <class Work>
    HelperThreads(int threads, const Work& work) {
        for (int number = 1; number < threads; ++number) threads_.emplace_back(work, number);
    }
    ~HelperThreads() {
        for (std::jthread& thread : threads_) thread.request_stop();
    }

private:
    std::vector<std::jthread> threads_;
};

}  // namespace qiguan::search
