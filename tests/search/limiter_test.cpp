#include "search/limiter.h"

#include <chrono>
#include <cstdint>
#include <stop_token>
#include <thread>

#include "tests/support/testing.h"

namespace qiguan::search {

using namespace std::chrono_literals;

TEST_CASE("the tighter of a budget's and a level's nodes holds, and spent stays spent") {
    for (Limiter limiter : {Limiter({.nodes = 100}, {}, 500, 1), Limiter({.nodes = 500}, {}, 100, 1)}) {
        CHECK_FALSE(limiter.spent(99));
        CHECK(limiter.spent(100));
        CHECK(limiter.spent(0));
    }
}

TEST_CASE("an empty budget lasts until the stop, which is seen within one stride") {
    std::stop_source source;
    Limiter limiter({}, source.get_token(), {}, 1);
    CHECK(limiter.may_deepen(1000, UINT64_MAX - 1));
    source.request_stop();
    int calls = 1;
    while (!limiter.spent(0, 16) && calls < 100) ++calls;
    CHECK(calls <= 16);
}

TEST_CASE("a search deepens to its depth and no further") {
    Limiter limiter({.depth = 3}, {}, {}, 1);
    CHECK(limiter.may_deepen(3, 0));
    CHECK_FALSE(limiter.may_deepen(4, 0));
}

TEST_CASE("sleep uses up a move's time, but not its CPU time") {
    Limiter on_the_wall({.move_time = 30ms}, {}, {}, 1);
    Limiter on_the_cpu({.move_time = 30ms, .cpu_time = true}, {}, {}, 1);
    std::this_thread::sleep_for(40ms);
    CHECK(on_the_wall.spent(0, 1));
    CHECK_FALSE(on_the_cpu.spent(0, 1));
}

TEST_CASE("a hard move may run on, within what the clock can spare") {
    Limiter limiter({.clock = 30'050ms}, {}, {}, 30);
    CHECK(limiter.time_allowed() == 1500ms);
    limiter.allow_shares(4);
    CHECK(limiter.time_allowed() == 4000ms);
    limiter.allow_shares(100);
    CHECK(limiter.time_allowed() == 10'000ms);
    CHECK(limiter.may_deepen(2, 0, 1000));
    CHECK_FALSE(limiter.may_deepen(2, 0, 0));
}

TEST_CASE("no move may take more than a third of the clock, whatever the increment") {
    const Milliseconds clock = GENERATE(0ms, 10ms, 1000ms, 3'600'000ms);
    const Milliseconds increment = GENERATE(0ms, 60'000ms);
    const Limiter limiter({.clock = clock, .increment = increment}, {}, {}, GENERATE(0, 1, 40));
    CHECK(limiter.time_allowed().value() <= clock / 3);
    CHECK(Limiter({.move_time = 5ms, .clock = clock}, {}, {}, 1).time_allowed().value() <= 5ms);
}

}  // namespace qiguan::search
