// Asking for a cache line ahead of its use.
#pragma once

namespace qiguan::search {

// GCC takes a function that only prefetches for one without effects, and may drop the calls to it. The empty
// assembly counts as an effect.
inline void prefetch(const void* address) {
    __builtin_prefetch(address);
    asm volatile("" : : "r"(address));
}

}  // namespace qiguan::search
