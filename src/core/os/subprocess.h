// A shell command that is talked to a line at a time. It has no terminal, and neither it nor anything that
// it starts outlives this program, even one that is killed.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/os/descriptor.h"

namespace qiguan {

// One thread at a time may use it, except for `abandon`.
class Subprocess {
public:
    using Clock = std::chrono::steady_clock;

    // Output past these limits is a flood.
    static constexpr std::size_t longest_line = std::size_t{1} << 20;
    static constexpr std::chrono::seconds flood_span{10};
    static constexpr std::size_t flood_lines = 100'000;
    static constexpr std::size_t flood_bytes = std::size_t{32} << 20;
    // The exit status when there is no such program.
    static constexpr int not_found = 127;

    static Result<std::unique_ptr<Subprocess>> start(const std::string& command);
    // A program on the PATH and its arguments, which reach it as they are: no shell interprets them.
    static Result<std::unique_ptr<Subprocess>> start_program(const std::vector<std::string>& words);
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    // Sends `quit`, waits a moment, and kills what is left.
    ~Subprocess();

    // Never waits. If the process has ended, `receive` says so.
    void send(std::string_view line);
    // The next line, trimmed, or nothing at the deadline or the stop. Fails if the process ends or floods.
    Result<std::optional<std::string>> receive(Clock::time_point deadline, const std::stop_token& stop = {});
    // Makes `receive` fail, now and from now on.
    void abandon();

    // When it last wrote to either stream.
    Clock::time_point last_heard() const { return last_heard_; }
    // The last few lines of its standard error, safe to show.
    std::vector<std::string> last_errors();
    // Nothing while it runs, or if a signal killed it.
    std::optional<int> exit_status() const;
    pid_t pid() const { return pid_; }

private:
    Subprocess() = default;
    void wake() const;
    void flush();
    void read_from(Descriptor& stream, std::string& into);
    void read_errors();
    Failure ended() const;

    pid_t pid_ = 0;
    Descriptor input_;
    Descriptor output_;
    Descriptor errors_;
    Descriptor lifeline_;
    Descriptor wakeup_;
    std::string unsent_;
    std::string unread_;
    std::string error_tail_;
    std::atomic<bool> abandoned_ = false;
    Clock::time_point last_heard_ = Clock::now();
    Clock::time_point span_start_ = Clock::now();
    std::size_t lines_in_span_ = 0;
    std::size_t bytes_in_span_ = 0;
};

// Text as one word of a shell command.
std::string shell_quoted(std::string_view text);

}  // namespace qiguan
