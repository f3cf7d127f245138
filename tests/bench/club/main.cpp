// The real club under load, and killed under it. Usage: club [load | kills [COUNT]]
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <deque>
#include <exception>
#include <fstream>
#include <functional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/base/text.h"
#include "net/transport/unix_socket.h"
#include "tests/bench/club/crowd.h"
#include "tests/e2e/club_server.h"

namespace qiguan::testing {
namespace {

using namespace std::chrono_literals;
using CrowdClock = Crowd::Clock;

constexpr std::size_t crowd_games = 500;

struct LoadedClub : ClubHome {
    explicit LoadedClub(std::size_t steps) : crowd(address, club_scripts(steps), crowd_games) {
        crowd.enter();
    }

    void play_for(
        Milliseconds time, const std::function<void()>& meanwhile = [] {}) {
        crowd.play_until([&, end = CrowdClock::now() + time] {
            meanwhile();
            return CrowdClock::now() >= end;
        });
    }

    double cpu_milliseconds() {
        clockid_t clock{};
        timespec used{};
        clock_getcpuclockid(server->process().id(), &clock);
        clock_gettime(clock, &used);
        return 1e3 * static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e6;
    }

    double peak_megabytes() {
        std::ifstream facts(fmt::format("/proc/{}/status", server->process().id()));
        double kilobytes = 0;
        for (std::string word; facts >> word;)
            if (word == "VmHWM:") facts >> kilobytes;
        return kilobytes / 1024;
    }

    net::Address address{net::Medium::socket, socket};
    Crowd crowd;
};

// One member who connects 200 times a second, asks for the longest list or sends garbage, and never reads.
class Nuisance {
public:
    explicit Nuisance(net::Address club) : club_(std::move(club)) {}

    void act() {
        if (CrowdClock::now() < due_) return;
        due_ = CrowdClock::now() + 5ms;
        std::string bytes = "hello 1 nuisance\n";
        ++count_;
        for (int line = 0; line < 100; ++line) bytes += count_ % 3 == 0 ? "\x01\xff\"" : "games\n";
        if (auto socket = net::dial_local(club_, {})) {
            send(socket->get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
            sockets_.push_back(*std::move(socket));
        }
        if (sockets_.size() > kept_open) sockets_.pop_front();
    }

private:
    static constexpr std::size_t kept_open = 300;

    net::Address club_;
    std::deque<Descriptor> sockets_;
    CrowdClock::time_point due_;
    int count_ = 0;
};

// Returns whether 99% of the moves came within 50 ms.
bool measure_delays(const char* title, LoadedClub& club, const std::function<void()>& meanwhile) {
    constexpr std::chrono::seconds span{13};
    std::vector<double>& delays = club.crowd.delays;
    delays.clear();
    const double cpu_before = club.cpu_milliseconds();
    club.play_for(span, meanwhile);
    std::ranges::sort(delays);
    const auto percentile = [&](std::size_t rank) { return delays.at((delays.size() - 1) * rank / 100); };
    fmt::print(
        "{}: {} moves a second; median {:.1f} ms, 99% within {:.1f} ms, slowest {:.1f} ms; {:.0f}% of a "
        "core\n",
        title, delays.size() / span.count(), percentile(50), percentile(99), percentile(100),
        (club.cpu_milliseconds() - cpu_before) / 10 / span.count());
    return percentile(99) <= 50;
}

bool measure_load() {
    LoadedClub club(55);  // Othello has no more than 60
    bool is_met = measure_delays("Load", club, [] {});
    {
        Nuisance nuisance(club.address);
        is_met &= measure_delays("With a nuisance", club, [&] { nuisance.act(); });
    }
    std::this_thread::sleep_for(1s);
    const double cpu_before = club.cpu_milliseconds();
    std::this_thread::sleep_for(10s);
    fmt::print("CPU in ten idle seconds, with every clock running: {:.1f} ms\nPeak memory: {:.0f} MB\n",
               club.cpu_milliseconds() - cpu_before, club.peak_megabytes());
    return is_met && club.peak_megabytes() < 200;
}

void soak_with_kills(int kills) {
    // Between two kills a game moves at most once.
    LoadedClub club(static_cast<std::size_t>(kills) + 2);
    Random random(1);
    std::chrono::duration<double> longest_restart{0};
    for (int kill = 0; kill < kills; ++kill) {
        club.play_for(Milliseconds(20 + random.below(450)));
        club.server->process().signal(SIGKILL);
        club.crowd.read_to_end();
        const auto killed = CrowdClock::now();
        club.restart();
        club.crowd.enter();
        longest_restart =
            std::max<std::chrono::duration<double>>(longest_restart, CrowdClock::now() - killed);
    }
    fmt::print(
        "{} kills: none of {} moves lost or doubled. {} were stored and not yet shown, and {} were sent and "
        "not "
        "yet stored. Everybody was back within {:.1f} s.\n",
        kills, club.crowd.moves_shown(), club.crowd.stored_unshown, club.crowd.sent_unstored,
        longest_restart.count());
}

int run_club_benchmark(const Words& words) {
    const std::string part = words.empty() ? "" : words[0];
    const int kills = words.size() > 1 ? parse_int(words[1]).value_or(0) : 200;
    if ((!part.empty() && part != "load" && part != "kills") || kills < 1) {
        std::fputs("Usage: club [load | kills [COUNT]]\n", stderr);
        return 2;
    }
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);

    const bool is_met = part == "kills" || measure_load();
    if (!is_met) std::puts("A target was missed.");
    if (part != "load") soak_with_kills(kills);
    return is_met ? 0 : 1;
}

}  // namespace
}  // namespace qiguan::testing

int main(int argc, char** argv) {
    try {
        return qiguan::testing::run_club_benchmark({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
