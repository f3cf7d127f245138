// Measures the default Xiangqi engine's speed, threads, stop and memory, on an idle machine:
//     build/bench/xiangqi_speed [DEPTH]
#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <stop_token>
#include <thread>
#include <vector>

#include "core/base/text.h"
#include "games/xiangqi/xiangqi.h"

namespace qiguan {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;
using Positions = std::vector<std::unique_ptr<Game>>;

constexpr int usual_depth = 19;
constexpr int sample_games = 60;
constexpr int plies_apart = 12;
constexpr int plies_sampled = 60;

Analysis think(Engine& engine, const Game& game, const SearchLimits& limits,
               const std::stop_token& stop = {}) {
    return *engine.think(game, game.status().turn, limits, stop, {});
}

std::unique_ptr<Engine> new_engine() {
    return xiangqi::kind().engines.front().create({});
}

Positions positions_from_play() {
    Positions positions;
    const auto engine = new_engine();
    for (std::uint64_t seed = 0; seed < sample_games; ++seed) {
        const auto game = *new_game(xiangqi::kind(), {});
        for (int ply = 1; ply <= plies_sampled && !game->status().outcome; ++ply) {
            if (ply % plies_apart == 0) positions.push_back(game->clone());
            const Analysis analysis = think(*engine, *game, {.level = 7, .seed = seed});
            if (!referee_apply(*game, game->status().turn, analysis.lines.front().actions.front())) break;
        }
    }
    return positions;
}

struct Cost {
    Seconds time{};
    double nodes = 0;
    std::vector<Seconds> times;  // by position

    void add(const Game& game, const SearchLimits& limits) {
        const auto engine = new_engine();
        const auto start = Clock::now();
        nodes += static_cast<double>(think(*engine, game, limits).nodes);
        time += times.emplace_back(Clock::now() - start);
    }
};

// The error at 95% of the ratio of their times. It is large, since a small change to a search may double it.
double error_of_ratio(const Cost& first, const Cost& second) {
    const double ratio = first.time / second.time;
    double squares = 0;
    for (std::size_t index = 0; index < first.times.size(); ++index)
        squares += std::pow((first.times[index] - ratio * second.times[index]) / second.time, 2);
    return 1.96 * std::sqrt(squares);
}

// The ways take turns, so that whatever else the machine does falls on all. Two searches that share nothing
// show what its second core is worth at best.
void measure_threads(const Positions& positions, int depth) {
    Cost alone;
    Cost together;
    std::array<Cost, 2> apart;
    for (const auto& game : positions) {
        alone.add(*game, {.depth = depth});
        together.add(*game, {.depth = depth, .threads = 2});
        const std::jthread other([&] { apart[0].add(*game, {.depth = depth}); });
        apart[1].add(*game, {.depth = depth});
    }
    fmt::print("one thread takes {} positions to depth {} in {:.1f} s, at {:.2f} million nodes a second\n",
               positions.size(), depth, alone.time.count(), alone.nodes / alone.time.count() / 1e6);
    fmt::print("two threads are {:.2f} +/- {:.2f} times as fast, and visit {:.2f} times the nodes\n",
               alone.time / together.time, error_of_ratio(alone, together), together.nodes / alone.nodes);
    fmt::print("two separate searches do {:.2f} times the work of one\n",
               alone.time / apart[0].time + alone.time / apart[1].time);
}

void measure_stop(const Positions& positions) {
    Seconds slowest{};
    Milliseconds wait{0};
    for (const auto& game : positions) {
        const auto engine = new_engine();
        std::jthread thinker(
            [&](const std::stop_token& stop) { think(*engine, *game, {.threads = 2}, stop); });
        std::this_thread::sleep_for(wait);
        wait += Milliseconds(2);
        const auto start = Clock::now();
        thinker.request_stop();
        thinker.join();
        slowest = std::max<Seconds>(slowest, Clock::now() - start);
    }
    fmt::print("slowest stop: {:.1f} ms\n", 1000 * slowest.count());
}

void measure_top_level(const Positions& positions) {
    Seconds slowest{};
    const auto engine = new_engine();
    for (const auto& game : positions) {
        const auto start = Clock::now();
        think(*engine, *game, {.level = highest_level});
        slowest = std::max<Seconds>(slowest, Clock::now() - start);
    }
    fmt::print("slowest move at level {}: {:.2f} s\n", highest_level, slowest.count());
}

}  // namespace
}  // namespace qiguan

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan;
    const auto depth = count == 2 ? parse_int(words[1]) : usual_depth;
    if (count > 2 || !depth) {
        fmt::print(stderr, "usage: xiangqi_speed [DEPTH]\n");
        return 2;
    }
    const Positions positions = positions_from_play();
    measure_threads(positions, *depth);
    measure_stop(positions);
    measure_top_level(positions);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("most resident: {} MB\n", usage.ru_maxrss / 1024);
}
