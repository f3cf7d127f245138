// What the parts of the soak share.
#pragma once

#include <cstddef>

namespace qiguan::testing {

// The full count, or the percentage of it that $SOAK_PERCENT asks for.
int share_of(int count);

// Ends the process by SIGALRM unless it is fed once a minute.
class Watchdog {
public:
    Watchdog() { feed(); }
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog();

    static void feed();
};

// Compares the heap in use with what it was when tables and weights had been loaded.
class HeapWatch {
public:
    // Call it at points where nothing is left over. The first fifth of them are the warm-up.
    void display(int round, int rounds);
    // Prints the growth, and fails the test if it is more than the allocator's own slack.
    void report() const;

private:
    std::ptrdiff_t warm_ = 0;
    std::ptrdiff_t last_ = 0;
};

}  // namespace qiguan::testing
