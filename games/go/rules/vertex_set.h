// A bitboard: a set of points, for operations on whole areas.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <iterator>

#include "games/go/rules/vertex.h"

namespace qiguan::go {

class VertexSet {
public:
    class Iterator;

    VertexSet() = default;
    explicit VertexSet(Vertex vertex) { insert(vertex); }

    void insert(Vertex vertex) { words_[vertex / 64] |= bit(vertex); }
    void erase(Vertex vertex) { words_[vertex / 64] &= ~bit(vertex); }
    bool contains(Vertex vertex) const { return (words_[vertex / 64] & bit(vertex)) != 0; }
    bool empty() const { return *this == VertexSet(); }
    bool meets(const VertexSet& other) const { return !(*this & other).empty(); }

    int size() const {
        int count = 0;
        for (const std::uint64_t word : words_) count += std::popcount(word);
        return count;
    }

    // `nowhere` if it is empty.
    Vertex front() const {
        for (int index = 0; index < word_count; ++index)
            if (words_[index] != 0) return static_cast<Vertex>(64 * index + std::countr_zero(words_[index]));
        return nowhere;
    }

    // Adds `step`, which is between -63 and 63, to every point.
    VertexSet shifted(int step) const {
        if (step == 0) return *this;
        VertexSet moved;
        for (int index = 0; index < word_count; ++index) {
            const std::uint64_t below = index > 0 ? words_[index - 1] : 0;
            const std::uint64_t above = index + 1 < word_count ? words_[index + 1] : 0;
            moved.words_[index] = step > 0 ? words_[index] << step | below >> (64 - step)
                                           : words_[index] >> -step | above << (64 + step);
        }
        return moved;
    }

    VertexSet operator|(const VertexSet& other) const { return combined(other, std::bit_or()); }
    VertexSet operator&(const VertexSet& other) const { return combined(other, std::bit_and()); }
    VertexSet operator^(const VertexSet& other) const { return combined(other, std::bit_xor()); }
    VertexSet operator-(const VertexSet& other) const { return *this ^ (*this & other); }
    VertexSet& operator|=(const VertexSet& other) { return *this = *this | other; }
    VertexSet& operator&=(const VertexSet& other) { return *this = *this & other; }
    VertexSet& operator-=(const VertexSet& other) { return *this = *this - other; }
    bool operator==(const VertexSet&) const = default;

    Iterator begin() const;
    static std::default_sentinel_t end() { return {}; }

private:
    static constexpr int word_count = (vertex_count + 63) / 64;

    static std::uint64_t bit(Vertex vertex) { return std::uint64_t{1} << vertex % 64; }

    template <class Operation>
    VertexSet combined(const VertexSet& other, Operation operation) const {
        VertexSet result;
        for (int index = 0; index < word_count; ++index)
            result.words_[index] = operation(words_[index], other.words_[index]);
        return result;
    }

    std::array<std::uint64_t, word_count> words_{};
};

class VertexSet::Iterator {
public:
    explicit Iterator(const VertexSet& rest) : rest_(rest) {}
    Vertex operator*() const { return rest_.front(); }
    void operator++() { rest_.erase(rest_.front()); }
    bool operator==(std::default_sentinel_t /*end*/) const { return rest_.empty(); }

private:
    VertexSet rest_;
};

inline VertexSet::Iterator VertexSet::begin() const {
    return Iterator(*this);
}

}  // namespace qiguan::go
