// The stones, their chains and liberties, and the simple ko. History, passes and counting are Position's.
// One board serves the rules and the playouts: it never allocates, and a copy is a memcpy.
#pragma once

#include <span>

#include "games/go/rules/vertex_set.h"
#include "search/fixed_list.h"

namespace qiguan::go {

// The colours of the eight points around one: two bits each, in the order of `ring`.
using Surroundings = std::uint16_t;

// One bit, the lower of its two, for each of the eight points that has the colour.
constexpr unsigned places_of(Surroundings around, Stone colour) {
    constexpr unsigned lower_bits = 0x5555;
    const unsigned differences = around ^ static_cast<unsigned>(colour) * lower_bits;
    return ~(differences | differences >> 1) & lower_bits;
}

// The same for the four points beside one. Testing them at once spares a playout most of its missed branches.
constexpr unsigned sides_of(Surroundings around, Stone colour) {
    constexpr unsigned orthogonal_bits = 0x1144;
    return places_of(around, colour) & orthogonal_bits;
}

// All that a board is built from, in a twentieth of its space.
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
    Surroundings surroundings(Vertex vertex) const { return surroundings_[vertex]; }
    // In no particular order.
    std::span<const Vertex> empty_points() const { return {empties_.data(), empty_count_}; }
    // 1 on the edge.
    int line_of(Vertex vertex) const;
    // Of the stones alone.
    std::uint64_t hash() const { return hash_; }

    Stone turn() const { return turn_; }
    // The point at which the side to move may not take back.
    Vertex ko() const { return ko_; }
    Vertex last_move() const { return last_move_; }
    Vertex move_before_last() const { return move_before_last_; }
    int captures_by(Color side) const { return captures_[side]; }

    // A chain is named by one of its stones, and these take any of them. Off the stones the counts are 0.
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

    // Each once, of both colours.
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

    // These ask about a move of the side to move on an empty point.
    bool is_suicide(Vertex vertex) const {
        return sides_of(surroundings_[vertex], Stone::empty) == 0 && !breathes_through_chains(vertex);
    }
    int stones_taken_by(Vertex vertex) const;
    std::uint64_t hash_after(Vertex vertex) const;

    bool is_legal(Vertex vertex) const {
        return colours_[vertex] == Stone::empty && vertex != ko_ && !is_suicide(vertex);
    }

    // Takes a pass or any empty point. It ignores the ko, and a suicide loses its stones, as in records.
    void play_unchecked(Vertex move);
    // Lifts the ko if the turn changes hands.
    void give_turn(Stone colour);

private:
    // With the sum of the liberties and of their squares, the last one or two are known without a search.
    struct Chain {
        std::uint16_t stones = 0;
        std::uint16_t liberties = 0;
        std::uint16_t sum = 0;
        std::uint32_t squares = 0;

        void gain(Vertex liberty, bool is_new);  // without a branch
        void lose(Vertex liberty);
    };

    bool breathes_through_chains(Vertex vertex) const;
    void paint(Vertex vertex, Stone colour);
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
    PerVertex<Surroundings> surroundings_;
    PerVertex<Vertex> heads_{};        // `nowhere` off the stones
    PerVertex<Vertex> next_stones_{};  // a ring through each chain
    PerVertex<Chain> chains_{};        // by head
    PerVertex<std::uint16_t> empty_slots_{};
    std::array<Vertex, most_points> empties_{};
};

}  // namespace qiguan::go
