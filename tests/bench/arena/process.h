// An outside engine: a command line that is talked to a line at a time.
#pragma once

#include <sys/types.h>

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "core/os/descriptor.h"
#include "tests/bench/arena/player.h"

namespace qiguan::arena {

class Process {
public:
    // The shell reads the command. Its standard error is discarded.
    static Result<std::unique_ptr<Process>> start(const std::string& command);

    Process(pid_t pid, Descriptor input, Descriptor output);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    // Ends its input, waits a moment, and then ends it and whatever it started.
    ~Process();

    // If the process has ended, the next read says so.
    void send(std::string_view line);
    Result<std::string> read_line();
    // Skips lines until one begins with any of these words.
    Result<std::string> read_until(std::initializer_list<std::string_view> words);

    // Of all its threads, and of the processes that it started.
    Seconds cpu() const;

private:
    pid_t pid_;
    Descriptor input_;
    Descriptor output_;
    std::string unread_;
    std::string last_sent_;
};

}  // namespace qiguan::arena
