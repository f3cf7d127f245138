// Stones, chains, liberties and simple ko. Position adds history, passes and counting. The rules and the
// playouts share this class, so it never allocates and is trivially copyable.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "games/go/rules/vertex_set.h"
#include "search/fixed_list.h"

namespace qiguan::go {

// The 3x3 pattern around a point: a two-bit Stone for each of its eight neighbours, in the order of `ring`.
using Pattern = std::uint16_t;

// A mask with the low bit set in each of the pattern's fields that holds `colour`.
constexpr unsigned ring_mask(Pattern around, Stone colour) {
    constexpr unsigned lower_bits = 0x5555;
    const unsigned differences = around ^ static_cast<unsigned>(colour) * lower_bits;
    return ~(differences | differences >> 1) & lower_bits;
}

// The same for the four orthogonal neighbours only. One test in place of four avoids most of a playout's
// branch mispredictions.
constexpr unsigned side_mask(Pattern around, Stone colour) {
    constexpr unsigned orthogonal_bits = 0x1144;
    return ring_mask(around, colour) & orthogonal_bits;
}

// A compact description of a Board, a twentieth of its size.
struct Diagram {
    int size = largest_size;
    PerColor<VertexSet> stones;
    Stone turn = Stone::black;
    Vertex ko = nowhere;
    PerColor<int> captures;

    void put(Vertex vertex, Stone colour);
    bool operator==(const Diagram&) const = default;
};

class Board {
public:
    using Chains = search::FixedList<Vertex, 4>;

    explicit Board(const Diagram& diagram);
    Diagram diagram() const;

    int size() const { return size_; }
    int point_count() const { return size_ * size_; }
    Stone at(Vertex vertex) const { return colours_[vertex]; }
    Pattern pattern(Vertex vertex) const { return patterns_[vertex]; }
    // In no particular order.
    std::span<const Vertex> empty_points() const { return {empties_.data(), empty_count_}; }
    // The distance from the edge: 1 for the first line.
    int line_of(Vertex vertex) const;
    // The Zobrist hash of the stones, without the turn or the ko.
    std::uint64_t hash() const { return hash_; }

    Stone turn() const { return turn_; }
    // The point at which the side to move may not take back.
    Vertex ko() const { return ko_; }
    Vertex last_move() const { return last_move_; }
    Vertex move_before_last() const { return move_before_last_; }
    int captures_by(Color side) const { return captures_[side]; }

    // A chain is identified by its head stone. These accept any stone of the chain; the counts are 0 for a
    // point without a stone.
    Vertex chain_at(Vertex stone) const { return heads_[stone]; }
    int stone_count(Vertex stone) const { return chains_[heads_[stone]].stones; }
    int liberty_count(Vertex stone) const { return chains_[heads_[stone]].liberties; }
    Vertex only_liberty(Vertex stone) const { return chains_[heads_[stone]].sum; }
    std::array<Vertex, 2> both_liberties(Vertex stone) const;
    VertexSet chain_stones(Vertex stone) const;

    template <class Visit>
    void for_each_stone(Vertex first, Visit visit) const {
        Vertex stone = first;
        do {
            const Vertex next = next_stones_[stone];
            visit(stone);
            stone = next;
        } while (stone != first);
    }

    // The distinct adjacent chains, of both colours.
    Chains chains_around(Vertex vertex) const {
        const auto [up, left, right, down] = neighbours(vertex);
        const Vertex a = heads_[up], b = heads_[left], c = heads_[right], d = heads_[down];
        Chains chains{};
        chains.add_if(a, a != nowhere);
        chains.add_if(b, (b != nowhere) & (b != a));
        chains.add_if(c, (c != nowhere) & (c != a) & (c != b));
        chains.add_if(d, (d != nowhere) & (d != a) & (d != b) & (d != c));
        return chains;
    }

    bool touches(Vertex vertex, Vertex chain) const {
        const auto [up, left, right, down] = neighbours(vertex);
        return (heads_[up] == chain) | (heads_[left] == chain) | (heads_[right] == chain) |
               (heads_[down] == chain);
    }

    // These describe a move by the side to move on an empty point.
    bool is_suicide(Vertex vertex) const {
        return side_mask(patterns_[vertex], Stone::empty) == 0 && !has_liberty_through_chains(vertex);
    }
    int stones_taken_by(Vertex vertex) const;
    std::uint64_t hash_after(Vertex vertex) const;

    bool is_legal(Vertex vertex) const {
        return colours_[vertex] == Stone::empty && vertex != ko_ && !is_suicide(vertex);
    }

    // Accepts a pass or any empty point, as records may need: it ignores the ko, and a suicide removes its
    // own stones.
    void play_unchecked(Vertex move);
    // Clears the ko if the side to move changes.
    void give_turn(Stone colour);

private:
    // Keeping the sum of the liberties' indices, and of their squares, gives the last one or two liberties
    // without a scan.
    struct Chain {
        std::uint16_t stones = 0;
        std::uint16_t liberties = 0;
        std::uint16_t sum = 0;
        std::uint32_t squares = 0;

        void gain(Vertex liberty, bool is_new);  // without a branch
        void lose(Vertex liberty);
    };

    bool has_liberty_through_chains(Vertex vertex) const;
    void set_stone(Vertex vertex, Stone colour);
    void add_empty(Vertex vertex);
    // Returns the opposing chains that are left without a liberty.
    Chains add_stone(Vertex vertex, Stone colour);
    void merge(Vertex one, Vertex another);
    int remove_chain(Vertex chain);

    int size_;
    Stone turn_;
    Vertex ko_;
    Vertex last_move_ = nowhere;
    Vertex move_before_last_ = nowhere;
    PerColor<int> captures_;
    std::uint64_t hash_ = 0;
    std::size_t empty_count_ = 0;
    PerVertex<Stone> colours_;
    PerVertex<Pattern> patterns_;
    PerVertex<Vertex> heads_{};        // `nowhere` off the stones
    PerVertex<Vertex> next_stones_{};  // a circular list of each chain's stones
    PerVertex<Chain> chains_{};        // by head
    PerVertex<std::uint16_t> empty_slots_{};
    std::array<Vertex, most_points> empties_{};
};

}  // namespace qiguan::go
