#include "tests/bench/arena/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <ctime>
#include <utility>

#include "core/base/text.h"
#include "core/os/files.h"
#include "tests/bench/arena/failure.h"

namespace qiguan::arena {
namespace {

using namespace std::chrono_literals;

constexpr Milliseconds answer_timeout = 10min;
constexpr Milliseconds exit_timeout = 500ms;

std::string process_file(std::string path) {
    const auto text = read_file(path.insert(0, "/proc/"));
    return text ? *text : "";
}

// What a process's finished children used: fields 16 and 17 of its status, counted in clock ticks.
Seconds cpu_of_finished_children(pid_t pid) {
    const std::string status = process_file(fmt::format("{}/stat", pid));
    const auto fields = split_words(std::string_view(status).substr(status.rfind(')') + 1));
    if (fields.size() < 15) return {};
    const double ticks = parse_decimal(fields[13]).value_or(0) + parse_decimal(fields[14]).value_or(0);
    return Seconds(ticks / static_cast<double>(sysconf(_SC_CLK_TCK)));
}

Seconds cpu_of_process_tree(pid_t pid) {
    clockid_t clock = 0;
    timespec used{};
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0) return {};
    Seconds total = std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
    const std::string children = process_file(fmt::format("{0}/task/{0}/children", pid));
    for (const std::string_view word : split_words(children))
        if (const auto child = parse_int(word)) total += cpu_of_process_tree(*child);
    return total + cpu_of_finished_children(pid);
}

}  // namespace

Result<std::unique_ptr<Process>> Process::start(const std::string& command) {
    // An engine that has died is noticed when it fails to answer.
    std::signal(SIGPIPE, SIG_IGN);
    std::array<int, 2> to_child{-1, -1};
    std::array<int, 2> from_child{-1, -1};
    const bool piped = pipe2(to_child.data(), O_CLOEXEC) == 0 && pipe2(from_child.data(), O_CLOEXEC) == 0;
    const Descriptor child_input(to_child[0]);
    const Descriptor child_output(from_child[1]);
    Descriptor input(to_child[1]);
    Descriptor output(from_child[0]);
    if (!piped) return Failure{system_error(errno)};

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, child_input.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, child_output.get(), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    std::array<std::string, 3> words{"/bin/sh", "-c", command};
    const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
    pid_t pid = 0;
    const int error = posix_spawn(&pid, arguments[0], &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) return Failure{system_error(error)};
    return std::make_unique<Process>(pid, std::move(input), std::move(output));
}

Process::Process(pid_t pid, Descriptor input, Descriptor output)
    : pid_(pid), input_(std::move(input)), output_(std::move(output)) {}

Process::~Process() {
    send("quit");
    input_ = Descriptor();
    // Asks for no event, and so wakes only when the other end is closed.
    pollfd closed{.fd = output_.get()};
    poll(&closed, 1, static_cast<int>(exit_timeout.count()));
    kill(-pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
}

void Process::send(std::string_view line) {
    last_sent_ = line;
    const std::string bytes = last_sent_ + '\n';
    for (std::string_view rest = bytes; !rest.empty();) {
        const auto written = write(input_.get(), rest.data(), rest.size());
        if (written <= 0) return;
        rest.remove_prefix(written);
    }
}

Result<std::string> Process::read_line() {
    while (unread_.find('\n') == std::string::npos) {
        pollfd readable{.fd = output_.get(), .events = POLLIN};
        if (poll(&readable, 1, static_cast<int>(answer_timeout.count())) == 0)
            return failure_of("It did not answer \"{}\".", excerpt(last_sent_));
        std::array<char, 4096> bytes{};
        const auto count = read(output_.get(), bytes.data(), bytes.size());
        if (count <= 0) return failure_of("It ended without answering \"{}\".", excerpt(last_sent_));
        unread_.append(bytes.data(), count);
    }
    const std::size_t end = unread_.find('\n');
    std::string line(trim(std::string_view(unread_).substr(0, end)));
    unread_.erase(0, end + 1);
    return line;
}

Result<std::string> Process::read_until(std::initializer_list<std::string_view> words) {
    for (;;) {
        auto line = read_line();
        if (!line || std::ranges::any_of(words, [&](auto word) { return line->starts_with(word); }))
            return line;
    }
}

Seconds Process::cpu() const {
    return cpu_of_process_tree(pid_);
}

}  // namespace qiguan::arena
