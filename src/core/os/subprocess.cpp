#include "core/os/subprocess.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/eventfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <thread>
#include <utility>

#include "core/base/text.h"
#include "core/os/files.h"

namespace qiguan {
namespace {

constexpr int lifeline_descriptor = 3;
// Only this program can write to the lifeline, so the read ends when the program does. The watcher then kills
// its process group, which holds the command and all its children. Linux schedules each session as a group,
// so the new one is given this thread's priority.
constexpr const char* watched_command =
    "( nice >/proc/self/autogroup ) 2>/dev/null; "
    "( { read -r _ <&3; kill -KILL 0; } >/dev/null 2>&1 & ); exec \"$@\" 3<&-";

constexpr std::chrono::milliseconds time_to_quit{100};
constexpr std::size_t error_bytes_kept = 4096;
constexpr std::size_t error_lines_shown = 4;
constexpr std::size_t error_line_characters = 200;

struct Pipe {
    Pipe() {
        std::array<int, 2> ends{-1, -1};
        if (pipe2(ends.data(), O_CLOEXEC) != 0) return;
        read_end = Descriptor(ends[0]);
        write_end = Descriptor(ends[1]);
    }
    Descriptor read_end;
    Descriptor write_end;
};

// `descriptors` become the child's 0 to 3. Returns an errno value.
int spawn_watched(pid_t& pid, std::vector<std::string> words, const std::array<int, 4>& descriptors) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int number = 0; number <= lifeline_descriptor; ++number)
        posix_spawn_file_actions_adddup2(&files, descriptors[number], number);
    posix_spawn_file_actions_addclosefrom_np(&files, lifeline_descriptor + 1);

    // This program blocks and ignores signals, which a child would inherit.
    sigset_t signals;
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    words.insert(words.begin(), {"/bin/sh", "-c", watched_command, "sh"});
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    const int error = posix_spawn(&pid, arguments[0], &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

int poll_timeout(Subprocess::Clock::duration left) {
    return static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(
                                std::min<Subprocess::Clock::duration>(left, std::chrono::hours(1)))
                                .count());
}

}  // namespace

Result<std::unique_ptr<Subprocess>> Subprocess::start(const std::string& command) {
    return start_program({"/bin/sh", "-c", command});
}

Result<std::unique_ptr<Subprocess>> Subprocess::start_program(const std::vector<std::string>& words) {
    std::signal(SIGPIPE, SIG_IGN);
    Pipe input;
    Pipe output;
    Pipe errors;
    Pipe lifeline;
    Descriptor wakeup(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
    if (!input.read_end || !output.read_end || !errors.read_end || !lifeline.read_end || !wakeup)
        return Failure{system_error(errno)};
    pid_t pid = 0;
    if (const int error = spawn_watched(
            pid, words,
            {input.read_end.get(), output.write_end.get(), errors.write_end.get(), lifeline.read_end.get()}))
        return Failure{system_error(error)};

    std::unique_ptr<Subprocess> process(new Subprocess);
    process->pid_ = pid;
    process->input_ = std::move(input.write_end);
    process->output_ = std::move(output.read_end);
    process->errors_ = std::move(errors.read_end);
    process->lifeline_ = std::move(lifeline.write_end);
    process->wakeup_ = std::move(wakeup);
    for (const Descriptor* own : {&process->input_, &process->output_, &process->errors_})
        fcntl(own->get(), F_SETFL, O_NONBLOCK);
    return process;
}

Subprocess::~Subprocess() {
    send("quit");
    input_ = Descriptor();
    // Asks for no event, and so wakes only when the other end is closed.
    pollfd closed{.fd = output_.get()};
    if (output_) poll(&closed, 1, poll_timeout(time_to_quit));
    kill(-pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
}

void Subprocess::send(std::string_view line) {
    unsent_.append(line).push_back('\n');
    flush();
}

void Subprocess::flush() {
    const auto written = write(input_.get(), unsent_.data(), unsent_.size());
    if (written >= 0)
        unsent_.erase(0, written);
    else if (errno != EAGAIN && errno != EINTR)
        unsent_.clear();
}

void Subprocess::wake() const {
    eventfd_write(wakeup_.get(), 1);
}

void Subprocess::abandon() {
    abandoned_ = true;
    wake();
}

// Closes the stream at its end.
void Subprocess::read_from(Descriptor& stream, std::string& into) {
    std::array<char, 1 << 14> bytes;
    const auto count = read(stream.get(), bytes.data(), bytes.size());
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) stream = Descriptor();
    if (count <= 0) return;
    last_heard_ = Clock::now();
    if (last_heard_ - span_start_ > flood_span) {
        span_start_ = last_heard_;
        lines_in_span_ = bytes_in_span_ = 0;
    }
    bytes_in_span_ += count;
    lines_in_span_ += std::count(bytes.begin(), bytes.begin() + count, '\n');
    into.append(bytes.data(), count);
}

void Subprocess::read_errors() {
    read_from(errors_, error_tail_);
    if (error_tail_.size() > error_bytes_kept) error_tail_.erase(0, error_tail_.size() - error_bytes_kept);
}

Result<std::optional<std::string>> Subprocess::receive(Clock::time_point deadline,
                                                       const std::stop_token& stop) {
    const std::stop_callback waker(stop, [this] { wake(); });
    for (;;) {
        if (abandoned_) return fail("engine|It was closed.");
        if (lines_in_span_ > flood_lines || bytes_in_span_ > flood_bytes)
            return fail("engine|It floods its output.");
        const auto now = Clock::now();
        if (stop.stop_requested() || now >= deadline) return std::nullopt;
        if (const std::size_t end = unread_.find('\n'); end != std::string::npos) {
            std::string line(trim(std::string_view(unread_).substr(0, end)));
            unread_.erase(0, end + 1);
            return line;
        }
        if (unread_.size() > longest_line) return fail("engine|It floods its output.");
        if (!output_) return ended();

        std::array<pollfd, 4> waits{{{output_.get(), POLLIN},
                                     {errors_.get(), POLLIN},
                                     {unsent_.empty() ? -1 : input_.get(), POLLOUT},
                                     {wakeup_.get(), POLLIN}}};
        poll(waits.data(), waits.size(), poll_timeout(deadline - now));
        if (waits[0].revents) read_from(output_, unread_);
        if (waits[1].revents) read_errors();
        if (waits[2].revents) flush();
        if (eventfd_t ignored = 0; waits[3].revents) eventfd_read(wakeup_.get(), &ignored);
    }
}

// The process is left unreaped, so that its id cannot pass to another before the destructor's kill.
Failure Subprocess::ended() const {
    constexpr std::chrono::milliseconds step{5};
    constexpr int steps = 200;  // its streams close a moment before it has a status
    for (int waited = 0; waited < steps && !abandoned_; ++waited) {
        siginfo_t status{};
        if (waitid(P_PID, pid_, &status, WEXITED | WNOHANG | WNOWAIT) != 0) break;
        if (status.si_pid != 0)
            return status.si_code == CLD_EXITED
                       ? fail("engine|It ended with status {0}.", status.si_status)
                       : fail("engine|It was killed by signal {0}.", status.si_status);
        std::this_thread::sleep_for(step);
    }
    return fail("engine|It closed its output.");
}

std::optional<int> Subprocess::exit_status() const {
    siginfo_t status{};
    const bool exited = waitid(P_PID, pid_, &status, WEXITED | WNOHANG | WNOWAIT) == 0 &&
                        status.si_pid != 0 && status.si_code == CLD_EXITED;
    return exited ? std::optional(status.si_status) : std::nullopt;
}

std::vector<std::string> Subprocess::last_errors() {
    constexpr int reads_in_a_full_pipe = 4;
    for (int reads = 0; reads < reads_in_a_full_pipe && errors_; ++reads) read_errors();
    std::vector<std::string> lines;
    for (const std::string_view line : Lines(error_tail_))
        if (!trim(line).empty())
            lines.push_back(printable(to_utf8(to_code_points(trim(line)).substr(0, error_line_characters))));
    if (lines.size() > error_lines_shown) lines.erase(lines.begin(), lines.end() - error_lines_shown);
    return lines;
}

std::string shell_quoted(std::string_view text) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-./";
    if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos) return std::string(text);
    std::string quoted = "'";
    for (const char character : text) quoted += character == '\'' ? "'\\''" : std::string(1, character);
    return quoted + "'";
}

}  // namespace qiguan
