// Threads and tables are only taken while they leave memory for the rest of the program.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>

namespace qiguan::search {

// The machine's, in bytes.
inline std::size_t physical_memory() {
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

// Whether that many more bytes could be mapped, with some to spare.
inline bool has_room_for(std::size_t bytes) {
    constexpr std::size_t spare = std::size_t{24} << 20;
    void* memory = mmap(nullptr, bytes + spare, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) return false;
    munmap(memory, bytes + spare);
    return true;
}

}  // namespace qiguan::search
