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
    // The speeds are the engine's nominal ones for 3 and 73 million weights on 19x19.
    return {{"KataGo b10c128",
             msg("The teacher of the built-in one: stronger, and three times its size."),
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

const PublishedNetwork* suggested_network(const std::vector<PublishedNetwork>& networks, double speed) {
    const PublishedNetwork* suggested = nullptr;
    for (const PublishedNetwork& network : networks)
        if (!network.is_too_slow(speed)) suggested = &network;
    return suggested;
}

}  // namespace qiguan::tui
