#include "tests/bench/arena/process.h"

#include <fmt/format.h>
#include <unistd.h>

#include <ctime>
#include <string_view>

#include "core/base/text.h"
#include "core/os/files.h"
#include "tests/bench/arena/failure.h"

namespace qiguan::arena {
namespace {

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

}  // namespace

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

Result<std::string> read_line(Subprocess& process) {
    const auto line = process.receive(Subprocess::Clock::now() + peer_patience);
    if (!line) return line.failure();
    if (!*line) return failure_of("It does not answer.");
    return **line;
}

}  // namespace qiguan::arena
