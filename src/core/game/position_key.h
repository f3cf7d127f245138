// Identifies a position whichever way the board is turned or mirrored. The built-in opening tables and the
// player's library store keys and move codes, so a game must never change how it computes them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "core/base/random.h"

namespace qiguan {

// A game numbers its board's symmetries from 0, the identity. Of a position's images under them, the one with
// the lowest hash is canonical.
struct PositionKey {
    std::uint64_t hash = 0;
    // A bit for each symmetry that gives the canonical image. A symmetric position has several.
    std::uint8_t symmetries = 0;

    int first_symmetry() const { return std::countr_zero(symmetries); }
    bool operator==(const PositionKey&) const = default;
};

// A move as a number below `no_move`.
using MoveCode = std::uint16_t;
inline constexpr int move_code_bits = 14;
inline constexpr MoveCode no_move = (1 << move_code_bits) - 1;

// Zobrist hashes of all the images of a position at once.
template <int Symmetries>
class SymmetricHash {
public:
    // `context` is all that no symmetry changes: which game this is, the board's size and the side to move.
    explicit SymmetricHash(std::uint64_t context) { hashes_.fill(derive_seed(context, 0)); }

    // `image_of(symmetry)` gives the index of the piece's point in that image.
    template <class ImageOf>
    void add(std::uint64_t piece, const ImageOf& image_of) {
        for (int symmetry = 0; symmetry < Symmetries; ++symmetry)
            hashes_[symmetry] ^= Random(piece << 32 | static_cast<std::uint64_t>(image_of(symmetry))).next();
    }

    PositionKey key() const {
        const std::uint64_t lowest = std::ranges::min(hashes_);
        // A minimum leans towards small numbers, so it is mixed again.
        PositionKey key{Random(lowest).next()};
        for (int symmetry = 0; symmetry < Symmetries; ++symmetry)
            if (hashes_[symmetry] == lowest) key.symmetries |= 1 << symmetry;
        return key;
    }

private:
    std::array<std::uint64_t, Symmetries> hashes_;
};

// The index, in reading order, of a point's image under one of the eight symmetries of a square board.
constexpr int square_image(int x, int y, int size, int symmetry) {
    if (symmetry & 1) x = size - 1 - x;
    if (symmetry & 2) y = size - 1 - y;
    return symmetry & 4 ? x * size + y : y * size + x;
}

}  // namespace qiguan
