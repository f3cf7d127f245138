#include "tui/screens/published_networks.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <thread>

#include "core/os/files.h"

namespace qiguan::tui {
namespace {

// With fewer, the search is too shallow for the larger network to pay.
constexpr double fewest_visits_per_second = 40;
constexpr Milliseconds trial_search{100};

std::string last_part_of(const std::string& url) {
    return url.substr(url.rfind('/') + 1);
}

// Unlike the time on the clock, it leaves out other programs, and the thread that loads the network.
std::chrono::duration<double> thread_cpu_time() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

PinnedFile PublishedNetwork::source() const {
    PinnedFile mirrored = file;
    if (const char* variable = std::getenv("QIGUAN_MIRROR"); variable && *variable) {
        const std::string mirror = variable;
        mirrored.url = mirror + (mirror.ends_with('/') ? "" : "/") + last_part_of(file.url);
    }
    return mirrored;
}

std::string PublishedNetwork::path() const {
    return data_folder() + "/networks/" + last_part_of(file.url);
}

bool PublishedNetwork::is_too_slow(double speed) const {
    return visits_per_second * speed < fewest_visits_per_second;
}

std::vector<PublishedNetwork> published_networks(std::string_view setting) {
    if (setting != "go.net") return {};
    // A release's tag, so that the files stay as they are. Other hosts have packed the same networks
    // differently.
    const std::string release =
        "https://raw.githubusercontent.com/lightvector/KataGo/v1.16.4/cpp/tests/models/";
    const std::string training_run = "https://media.katagotraining.org/uploaded/networks/models/kata1/";
    // The speeds are the engine's nominal ones for 1.0, 3.0 and 73 million weights on 19x19.
    return {{"KataGo b6c96",
             msg("Small and quick, and already stronger than the built-in one."),
             {release + "g170-b6c96-s175395328-d26788732.bin.gz", 3'827'339,
              "f5d32604e3675c480c7c8f6aa579a1ea857135628a0afccc8fa56330fbacd38d"},
             166},
            {"KataGo b10c128",
             msg("Stronger again, and three times the work for each position."),
             {release + "g170e-b10c128-s1141046784-d204142634.bin.gz", 11'138'361,
              "1a8e05a4ea3fca20dab79410cbb566c760767fcdd2fa0b701cfe259a84cc8b04"},
             55},
            {"KataGo b28c512nbt",
             msg("By far the strongest. It needs many threads, and about 1 GB of memory."),
             {training_run + "kata1-b28c512nbt-s8209287936-d4596492266.bin.gz", 271'379'670,
              "98cc831c49753972f5afb8e2132d6bcfcecaddaf479f1021c46ab722322e77da"},
             2.3}};
}

std::optional<double> machine_speed(const GameKind& kind, int threads, const std::stop_token& stop) {
    const auto game = new_game(kind, {}, Seat::first);
    if (!game) return std::nullopt;
    const auto engine = kind.engines.front().create({});
    const SearchLimits limits{.move_time = trial_search, .analysing = true, .time_in_nodes = true};
    const auto start = thread_cpu_time();
    if (!engine->think(**game, Seat::first, limits, stop, {}) || stop.stop_requested()) return std::nullopt;
    const int cores = std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
    return std::min(threads, cores) * (trial_search / (thread_cpu_time() - start));
}

std::size_t suggested_network(const std::vector<PublishedNetwork>& networks, double speed) {
    std::size_t suggested = 0;
    for (std::size_t index = 0; index < networks.size(); ++index)
        if (!networks[index].is_too_slow(speed)) suggested = index;
    return suggested;
}

}  // namespace qiguan::tui
