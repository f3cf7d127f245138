// Measures the default Othello engine on positions from its own games:
//     build/bench/othello_search speed      nodes a second of CPU time; set QIGUAN_PORTABLE=1 to compare
//     build/bench/othello_search threads    how much sooner two threads finish; it needs two idle cores
//     build/bench/othello_search stop       how soon a stop is obeyed, and the most memory that was resident
#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "games/othello/game.h"
#include "games/othello/othello.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

using WallClock = std::chrono::steady_clock;

struct Workload {
    std::string_view name;
    int empties;
    std::optional<int> depth;
    int positions;
};

constexpr std::array<Workload, 3> workloads{{{"depth 24 with 40 empty squares", 40, 24, 40},
                                             {"depth 30 with 40 empty squares", 40, 30, 16},
                                             {"solving 22 empty squares", 22, std::nullopt, 6}}};

double seconds_since(WallClock::time_point start) {
    return std::chrono::duration<double>(WallClock::now() - start).count();
}

double cpu_seconds_since(std::clock_t start) {
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

Analysis analyse(Engine& engine, const Board& board, const SearchLimits& limits, std::stop_token stop = {}) {
    auto analysis = engine.think(OthelloGame({board}), Seat::first, limits, std::move(stop), {});
    if (!analysis) throw std::runtime_error(analysis.error().english());
    return *std::move(analysis);
}

// From a game between two middling levels.
Board played_board(int empties, Random& random) {
    constexpr int level = 6;
    const auto engine = kind().engines.front().create({});
    Board board = first_board;
    while (count(board.empty()) > empties) {
        const Analysis analysis = analyse(*engine, board, {.level = level, .seed = random.next()});
        board = board.after(*parse_square(analysis.lines.front().actions.front()));
        if (!board.moves()) board = first_board;
    }
    return board;
}

struct Cost {
    double wall = 0;
    double cpu = 0;
    double nodes = 0;
};

// On one thread, on two, and so on. They take turns at each position, so a machine's changing pace is shared.
std::vector<Cost> costs_of(const Workload& workload, int most_threads) {
    Random random(1);
    std::vector<Cost> costs(most_threads);
    for (int position = 0; position < workload.positions; ++position) {
        const Board board = played_board(workload.empties, random);
        for (int threads = 1; Cost & cost : costs) {
            const auto engine = kind().engines.front().create({});
            const auto start = WallClock::now();
            const std::clock_t cpu_start = std::clock();
            cost.nodes += analyse(*engine, board, {.depth = workload.depth, .threads = threads++}).nodes;
            cost.wall += seconds_since(start);
            cost.cpu += cpu_seconds_since(cpu_start);
        }
    }
    return costs;
}

void measure_speed() {
    for (const Workload& workload : workloads) {
        const Cost cost = costs_of(workload, 1).front();
        fmt::print("{}: {:.0f} nodes in {:.2f} s, {:.1f} million a second\n", workload.name, cost.nodes,
                   cost.cpu, cost.nodes / cost.cpu / 1e6);
    }
}

void measure_threads() {
    for (const Workload& workload : workloads) {
        const std::vector<Cost> costs = costs_of(workload, 2);
        const Cost& one = costs[0];
        const Cost& two = costs[1];
        fmt::print(
            "{}: {:.2f} s on one thread and {:.2f} s on two, {:.2f} times as fast, with {:.2f} times the "
            "nodes\n",
            workload.name, one.wall, two.wall, one.wall / two.wall, two.nodes / one.nodes);
    }
}

// Without a budget, so with the largest tables. The first stop comes while the weights are being unpacked.
void measure_stops() {
    constexpr int stops = 40;
    constexpr int longest_wait_ms = 300;
    constexpr int fewest_empties = 25;
    Random random(1);
    const auto engine = kind().engines.front().create({});
    std::vector<double> wall;
    std::vector<double> cpu;
    for (int round = 0; round <= stops; ++round) {
        const Board board = round == 0 ? first_board : played_board(fewest_empties + round / 2, random);
        std::jthread thinker(
            [&](const std::stop_token& stop) { analyse(*engine, board, {.threads = 1 + round % 2}, stop); });
        std::this_thread::sleep_for(Milliseconds(round == 0 ? 0 : random.below(longest_wait_ms)));
        const auto asked = WallClock::now();
        const std::clock_t cpu_asked = std::clock();
        thinker.request_stop();
        thinker.join();
        wall.push_back(1000 * seconds_since(asked));
        cpu.push_back(1000 * cpu_seconds_since(cpu_asked));
    }
    for (auto [name, delays] : {std::pair("wall", wall), std::pair("CPU", cpu)}) {
        std::sort(delays.begin() + 1, delays.end());
        fmt::print(
            "In {} time the first stop took {:.1f} ms; {} more took {:.1f} ms at the median and {:.1f} ms at "
            "most.\n",
            name, delays.front(), stops, delays[stops / 2], delays.back());
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{} MB were resident.\n", usage.ru_maxrss / 1024);
}

}  // namespace
}  // namespace qiguan::othello

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan::othello;
    const std::string_view what = count == 2 ? words[1] : "";
    const auto measure = what == "speed"     ? measure_speed
                         : what == "threads" ? measure_threads
                         : what == "stop"    ? measure_stops
                                             : nullptr;
    if (!measure) {
        fmt::print(stderr, "Usage: othello_search speed|threads|stop\n");
        return 2;
    }
    measure();
}
