// What the benchmarks need of an outside engine's process, beyond what the program does.
#pragma once

#include <chrono>
#include <string>

#include "core/os/subprocess.h"
#include "tests/bench/arena/player.h"

namespace qiguan::arena {

// A peer on a busy machine is given all the time that it wants.
inline constexpr std::chrono::minutes peer_patience{10};

Result<std::string> read_line(Subprocess& process);

// Of all its threads, and of the processes that it started.
Seconds cpu_of_process_tree(pid_t pid);

}  // namespace qiguan::arena
