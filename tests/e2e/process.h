// Child processes for the end-to-end tests and the benchmarks. Whatever goes wrong here is thrown, which
// fails the test with the reason.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/os/descriptor.h"

namespace qiguan::testing {

using Words = std::vector<std::string>;
using Environment = std::map<std::string, std::string>;

// Only a test that is about to fail waits this long, so it can be generous to a busy machine.
inline constexpr std::chrono::seconds test_timeout{60};

struct Command {
    Words words;              // the first is a path, or a name on this process's PATH
    Environment environment;  // the whole of it
    std::string folder;
};

// Where a program is, if it is installed.
std::optional<std::string> find_program(const std::string& name);

// Returns as soon as the condition holds, or throws "gave up waiting for WHAT".
void eventually(const std::string& what, const std::function<bool()>& condition);

// Killed, if it still runs, when this is destroyed.
class Process {
public:
    // `connect` runs in the child, and gives it its standard descriptors.
    Process(const Command& command, const std::function<void()>& connect);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    pid_t id() const { return id_; }
    void signal(int number) const;
    // As a shell gives it: 128 + N after signal N. Nothing while it runs.
    std::optional<int> exit_status();

private:
    pid_t id_;
    std::optional<int> status_;
};

struct ProcessResult {
    int status = 0;
    std::string output;
    std::string errors;

    // The value of the output's line `key: value`, or "(no KEY)".
    std::string fact(const std::string& key) const;
};

// A command whose standard input is a pipe, and whose output is kept.
class PipedProcess {
public:
    explicit PipedProcess(const Command& command);

    Process& process() { return process_; }
    void send(std::string_view input) const;
    std::string output() const;
    std::string errors() const;
    // Waits until the output or the errors hold the text.
    void wait_for(const std::string& text);
    // Ends the input, and waits for the exit.
    ProcessResult finish();

private:
    struct Pipe {
        Pipe();
        Descriptor read_end;
        Descriptor write_end;
    };

    Pipe input_;
    Descriptor output_;
    Descriptor errors_;
    Process process_;
};

ProcessResult run(const Command& command, std::string_view input = "");

}  // namespace qiguan::testing
