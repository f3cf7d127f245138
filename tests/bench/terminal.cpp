// Measures the real program on a pseudo-terminal: start-up, bytes for a cursor step, the answer to Esc, and
// CPU and memory at rest.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <exception>
#include <fstream>
#include <functional>
#include <optional>
#include <ratio>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "tests/e2e/home.h"

namespace qiguan::testing {
namespace {

using namespace std::chrono_literals;

constexpr int repeats = 21;
constexpr auto frame_gap = 100ms;  // a screen that has not changed for so long is complete

double milliseconds_for(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double median_of(const std::function<double()>& measure) {
    std::vector<double> samples(repeats);
    std::ranges::generate(samples, measure);
    std::ranges::sort(samples);
    return samples[repeats / 2];
}

double cpu_milliseconds(pid_t process) {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0)
        throw std::runtime_error("cannot read the program's CPU time");
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

struct StartUp {
    double elapsed;
    double cpu;  // the program's own, which other work on the machine disturbs less
};

// From before the fork until the line of keys is on the screen, and the whole of any picture has been sent.
StartUp start_up(const Words& arguments, Drawing drawing, const std::string& key = "help") {
    const Home home;
    const bool is_picture = drawing == Drawing::sixel || drawing == Drawing::kitty;
    std::vector<double> cpu_times;
    const double elapsed = median_of([&] {
        std::optional<Terminal> terminal;
        const double time = milliseconds_for([&] {
            terminal.emplace(home.command(arguments), Window{.drawing = drawing}).wait_for(key);
            terminal->wait_until("the picture", [&] {
                return !is_picture || terminal->received().find("\033[?2026l") != std::string::npos;
            });
        });
        cpu_times.push_back(cpu_milliseconds(terminal->process().id()));
        return time;
    });
    std::ranges::sort(cpu_times);
    return {elapsed, cpu_times[repeats / 2]};
}

// What each step of a walk round the board writes, in rising order.
std::vector<double> cursor_steps(const Words& arguments, Drawing drawing) {
    const Home home;
    Terminal terminal = home.open(arguments, {.drawing = drawing});
    terminal.wait_for("Your move");
    terminal.wait_for_quiet(1s);
    std::vector<double> sizes;
    for (const Keystroke key : {Keystroke::up, Keystroke::left, Keystroke::down, Keystroke::right})
        for (int step = 0; step < 3; ++step) {
            const std::size_t before = terminal.received().size();
            terminal.press(key);
            terminal.wait_for_quiet(frame_gap);
            sizes.push_back(static_cast<double>(terminal.received().size() - before));
        }
    std::ranges::sort(sizes);
    return sizes;
}

double escape_answer() {
    const Home home;
    Terminal terminal = home.open({"xiangqi"});
    terminal.wait_for("help");
    return median_of([&] {
        terminal.type(":marker");
        terminal.wait_for("marker");
        return milliseconds_for([&] {
            terminal.press(Keystroke::escape);
            terminal.wait_for_no("marker");
        });
    });
}

// After a move and the computer's answer, so that its threads and the sound's have had their turn.
double idle_cpu() {
    const Home home;
    Terminal terminal = home.open({"xiangqi", "--level", "1"});
    terminal.wait_for("help");
    terminal.type(":h2e2\r");
    terminal.wait_for("2.");
    terminal.wait_for_quiet(2s);
    const double before = cpu_milliseconds(terminal.process().id());
    terminal.wait_for_quiet(5s);
    return cpu_milliseconds(terminal.process().id()) - before;
}

// The program's CPU time for a key that is pressed again and again.
double cpu_per_key(Terminal& terminal, std::string_view key) {
    terminal.wait_for_quiet(1s);
    const double before = cpu_milliseconds(terminal.process().id());
    for (int step = 0; step < repeats; ++step) {
        const std::size_t received = terminal.received().size();
        terminal.type(key);
        terminal.wait_until("an answer", [&] { return terminal.received().size() > received; });
        terminal.wait_for_quiet(frame_gap);
    }
    return (cpu_milliseconds(terminal.process().id()) - before) / repeats;
}

double step_among_saves(int count) {
    const Home home;
    for (int number = 0; number < count; ++number)
        home.folder.write(fmt::format("data/qiguan/saves/{}.qiguan", number),
                          "qiguan-save 1\ngame othello\nstate 0 playing first\nend\n");
    Terminal terminal = home.open({});
    terminal.wait_for("quit");
    terminal.type("7");
    terminal.wait_for("delete");
    return cpu_per_key(terminal, "j");
}

std::string repeated(std::string_view four_moves, int moves) {
    std::string text;
    for (int move = 0; move < moves; move += 4) text += four_moves;
    return text;
}

double undo_after(int moves) {
    const Home home;
    const std::string log =
        repeated("play first h0g2\nplay second h9g7\nplay first g2h0\nplay second g7h9\n", moves);
    home.folder.write(
        "game", fmt::format("qiguan-save 1\ngame xiangqi\nstate {} playing first\n{}end\n", moves, log));
    Terminal terminal = home.open({"open", "game"});
    terminal.wait_for("Rematch");
    return cpu_per_key(terminal, "u");
}

double step_back_after(int moves) {
    const Home home;
    home.folder.write("game", "[Game \"Chinese Chess\"]\n" + repeated("h0g2 h9g7 g2h0 g7h9\n", moves));
    Terminal terminal = home.open({"open", "game"});
    terminal.wait_for("step");
    terminal.type("\033[F");
    terminal.wait_for(fmt::format("{}.", moves / 2));
    return cpu_per_key(terminal, "\033[D");
}

double resident_megabytes() {
    const Home home;
    Terminal terminal = home.open({});
    terminal.wait_for("quit");
    terminal.wait_for_quiet(frame_gap);
    std::ifstream statm("/proc/" + std::to_string(terminal.process().id()) + "/statm");
    double mapped_pages = 0;
    double resident_pages = 0;
    if (!(statm >> mapped_pages >> resident_pages))
        throw std::runtime_error("cannot read the program's size");
    return resident_pages * getpagesize() / 1e6;
}

void report(const std::string& what, double figure, double most, const char* unit) {
    fmt::print("{:<42}{:>7.1f} {:<6} target {:<4}{}\n", what, figure, unit, most,
               figure <= most ? "" : " MISSED");
    std::fflush(stdout);
}

void report_start(const std::string& what, StartUp start, double most) {
    report(what, start.elapsed, most, "ms");
    report(what + ", CPU", start.cpu, most, "ms");
}

void report_look(Words game, const std::string& look) {
    const Drawing drawing = look == "sixel"   ? Drawing::sixel
                            : look == "kitty" ? Drawing::kitty
                                              : Drawing::text;
    const bool is_text = drawing == Drawing::text;
    const std::string name = game[0] + " in " + look;
    if (is_text) game.insert(game.end(), {"--boards", look});
    if (!is_text) report_start(name + ": first board", start_up(game, drawing), 150);
    const std::vector<double> steps = cursor_steps(game, drawing);
    report(name + ": cursor step, median", steps[steps.size() / 2], is_text ? 200 : 8000, "bytes");
    report(name + ": cursor step, largest", steps.back(), is_text ? 200 : 8000, "bytes");
}

void report_all() {
    report_start("First screen", start_up({}, Drawing::text), 20);
    report_start("First screen, silent terminal", start_up({}, Drawing::silent), 120);
    for (const Words& game :
         {Words{"xiangqi"}, {"go", "--size", "19"}, {"othello"}, {"junqi", "--layout", "random"}})
        for (const std::string look : {"ascii", "lines", "sixel", "kitty"}) report_look(game, look);
    for (const std::string game : {"xiangqi", "go", "othello"})
        report_start(game + ": first puzzle", start_up({"puzzles", game}, Drawing::text, "hint"), 50);
    report("Esc answered, median", escape_answer(), 50, "ms");
    report("CPU for Down among 10,000 saves", step_among_saves(10'000), 10, "ms");
    for (const int moves : {3'000, 30'000}) {
        report(fmt::format("CPU for an undo after {} moves", moves), undo_after(moves), 10, "ms");
        report(fmt::format("CPU for a step back after {} moves", moves), step_back_after(moves), 10, "ms");
    }
    report("CPU in five idle seconds", idle_cpu(), 0, "ms");
    report("Resident at the home menu", resident_megabytes(), 16, "MB");
}

}  // namespace
}  // namespace qiguan::testing

int main() {
    try {
        qiguan::testing::report_all();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
