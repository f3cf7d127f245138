#include "core/os/event_loop.h"

#include <array>
#include <chrono>
#include <optional>
#include <semaphore>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "core/os/task.h"
#include "tests/support/testing.h"

namespace qiguan::testing {

using namespace std::chrono_literals;

TEST_CASE("a timer fires once, not early, and not at all if it is dropped") {
    EventLoop loop;
    std::string fired;
    const auto start = std::chrono::steady_clock::now();
    const auto soon = loop.after(1ms, [&] { fired += "soon "; });
    const auto later = loop.after(30ms, [&] { fired += "later"; });
    loop.after(0ms, [&] { fired += "dropped "; }).reset();
    int wakings = 0;
    for (; !fired.ends_with("later"); ++wakings) loop.run_once();
    CHECK(fired == "soon later");
    CHECK(std::chrono::steady_clock::now() - start >= 30ms);
    CHECK(wakings <= 2);
}

TEST_CASE("a callback may drop itself and others that are due, and add more") {
    EventLoop loop;
    std::string fired;
    EventLoop::Subscription one;
    EventLoop::Subscription two;
    one = loop.after(0ms, [&] {
        one.reset();
        two = loop.after(0ms, [&] { fired += "new"; });
        fired += "one ";
    });
    two = loop.after(0ms, [&] { fired += "two "; });
    loop.run_until([&] { return fired.ends_with("new"); });
    CHECK(fired == "one new");
}

TEST_CASE("a descriptor is served when it can be written, has bytes, and hangs up") {
    EventLoop loop;
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    const Descriptor reader(ends[0]);
    Descriptor writer(ends[1]);
    std::vector<ssize_t> reads;
    const auto reading = loop.when_readable(reader.get(), [&] {
        std::array<char, 8> buffer{};
        reads.push_back(read(reader.get(), buffer.data(), buffer.size()));
    });
    EventLoop::Subscription writing = loop.when_writable(writer.get(), [&] {
        CHECK(write(writer.get(), "abc", 3) == 3);
        writing.reset();
        writer = Descriptor();
    });
    loop.run_until([&] { return reads.size() == 2; });
    CHECK(reads == std::vector<ssize_t>{3, 0});
}

TEST_CASE("a task's results arrive in order on the loop's thread, even when it is hurried") {
    EventLoop loop;
    std::vector<int> results;
    const auto loop_thread = std::this_thread::get_id();
    Task task(loop, [&](const std::stop_token& stop, const Task::Deliver& deliver) {
        while (!stop.stop_requested()) std::this_thread::yield();
        for (const int number : {1, 2, 3})
            deliver(
                [&, number] { results.push_back(std::this_thread::get_id() == loop_thread ? number : 0); });
    });
    task.hurry();
    loop.run_until([&] { return results.size() == 3; });
    CHECK(results == std::vector{1, 2, 3});
}

TEST_CASE("a task that is destroyed delivers nothing more, even from its own callback") {
    EventLoop loop;
    std::binary_semaphore all_sent(0);
    int delivered = 0;
    std::optional<Task> task;
    task.emplace(loop, [&](const std::stop_token&, const Task::Deliver& deliver) {
        for (int count = 0; count < 3; ++count)
            deliver([&] {
                ++delivered;
                task.reset();
            });
        all_sent.release();
    });
    all_sent.acquire();
    loop.run_once();
    CHECK(delivered == 1);
}

}  // namespace qiguan::testing
