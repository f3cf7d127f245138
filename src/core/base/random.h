// Seeded randomness that is the same on every platform, which <random>'s distributions are not.
// Saved games depend on this exact sequence: a deal is stored as its seed.
#pragma once

#include <cstdint>
#include <utility>

namespace qiguan {

// SplitMix64.
class Random {
public:
    constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

    constexpr std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    // In [0, bound), for a bound under 2^32.
    template <class Integer>
    constexpr Integer below(Integer bound) {
        return static_cast<Integer>(((next() >> 32) * static_cast<std::uint64_t>(bound)) >> 32);
    }

    // In [0, 1).
    constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    template <class Items>
    constexpr const auto& pick(const Items& items) {
        return items[below(items.size())];
    }

    template <class Items>
    constexpr void shuffle(Items& items) {
        for (auto count = items.size(); count > 1; --count) std::swap(items[count - 1], items[below(count)]);
    }

private:
    std::uint64_t state_;
};

// An independent seed for each `purpose` (a ply, a thread, a game of a series).
constexpr std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t purpose) {
    return Random(Random(seed).next() ^ purpose).next();
}

// From the operating system.
std::uint64_t fresh_seed();

}  // namespace qiguan
