#include "tests/e2e/process.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <stdexcept>
#include <thread>

#include "core/base/text.h"

namespace qiguan::testing {
namespace {

std::vector<char*> as_c_array(Words& words) {
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t index = 0; index < words.size(); ++index) pointers[index] = words[index].data();
    return pointers;
}

// Output goes to a file in memory, which unlike a pipe never fills up and stalls the writer.
Descriptor memory_file() {
    Descriptor file(memfd_create("output", MFD_CLOEXEC));
    fcntl(file.get(), F_SETFL, O_APPEND);
    return file;
}

std::string all_of(const Descriptor& file) {
    std::string bytes(lseek(file.get(), 0, SEEK_END), '\0');
    if (pread(file.get(), bytes.data(), bytes.size(), 0) != std::ssize(bytes))
        throw std::runtime_error("cannot read a child's output");
    return bytes;
}

}  // namespace

std::optional<std::string> find_program(const std::string& name) {
    if (name.find('/') != std::string::npos)
        return access(name.c_str(), X_OK) == 0 ? std::optional(name) : std::nullopt;
    const char* path = std::getenv("PATH");
    const std::string folders = std::string(path ? path : "/usr/bin") + ":/usr/sbin";
    for (const std::string_view folder : split(folders, ':'))
        if (auto found = find_program(std::string(folder) + "/" + name)) return found;
    return std::nullopt;
}

void eventually(const std::string& what, const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + test_timeout;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            throw std::runtime_error("gave up waiting for " + what);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

Process::Process(const Command& command, const std::function<void()>& connect) {
    Words words = command.words;
    const auto program = find_program(words.front());
    if (!program) throw std::runtime_error("there is no program " + words.front());
    words.front() = *program;
    Words variables;
    for (const auto& [name, value] : command.environment) variables.push_back((name + "=").append(value));
    const auto arguments = as_c_array(words);
    const auto environment = as_c_array(variables);

    id_ = fork();
    if (id_ < 0) throw std::runtime_error("cannot fork");
    if (id_ > 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // Whatever started the tests may have ignored some signals, and that would be inherited.
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
    connect();
    if (command.folder.empty() || chdir(command.folder.c_str()) == 0)
        execve(arguments.front(), arguments.data(), environment.data());
    _exit(127);
}

Process::~Process() {
    if (status_) return;
    signal(SIGKILL);
    waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const {
    if (!status_) kill(id_, number);
}

std::optional<int> Process::exit_status() {
    if (int raw = 0; !status_ && waitpid(id_, &raw, WNOHANG) == id_)
        status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    return status_;
}

std::string ProcessResult::fact(const std::string& key) const {
    for (const std::string_view line : Lines(output))
        if (line.starts_with(key + ":")) return std::string(trim(line.substr(key.size() + 1)));
    return "(no " + key + ")";
}

PipedProcess::Pipe::Pipe() {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
    read_end = Descriptor(ends[0]);
    write_end = Descriptor(ends[1]);
}

PipedProcess::PipedProcess(const Command& command)
    : output_(memory_file()), errors_(memory_file()), process_(command, [this] {
          setsid();  // out of reach of the terminal that runs the tests
          dup2(input_.read_end.get(), STDIN_FILENO);
          dup2(output_.get(), STDOUT_FILENO);
          dup2(errors_.get(), STDERR_FILENO);
      }) {
    input_.read_end = Descriptor();
    std::signal(SIGPIPE, SIG_IGN);
}

void PipedProcess::send(std::string_view input) const {
    // A command that has exited need not have read it all.
    for (ssize_t written = 0; written >= 0 && !input.empty();) {
        written = write(input_.write_end.get(), input.data(), input.size());
        if (written > 0) input.remove_prefix(written);
    }
}

std::string PipedProcess::output() const {
    return all_of(output_);
}

std::string PipedProcess::errors() const {
    return all_of(errors_);
}

void PipedProcess::wait_for(const std::string& text) {
    const auto deadline = std::chrono::steady_clock::now() + test_timeout / 2;
    const auto found = [&] { return (output() + errors()).find(text) != std::string::npos; };
    eventually(text, [&] {
        return found() || process_.exit_status() || std::chrono::steady_clock::now() > deadline;
    });
    if (!found()) throw std::runtime_error("\"" + text + "\" is not in:\n" + output() + errors());
}

ProcessResult PipedProcess::finish() {
    input_.write_end = Descriptor();
    eventually("the command to exit", [this] { return process_.exit_status().has_value(); });
    return {*process_.exit_status(), output(), errors()};
}

ProcessResult run(const Command& command, std::string_view input) {
    PipedProcess piped(command);
    piped.send(input);
    return piped.finish();
}

}  // namespace qiguan::testing
