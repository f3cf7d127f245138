// The points of the board and what stands on them.
#pragma once

#include <array>
#include <cstdint>

#include "core/game/color.h"

namespace qiguan::go {

inline constexpr int smallest_size = 5;
inline constexpr int largest_size = 19;
inline constexpr int most_points = largest_size * largest_size;

// An index into a board of any size, with a border all round so that no step needs a bounds check.
using Vertex = std::uint16_t;

inline constexpr int stride = largest_size + 1;
inline constexpr int vertex_count = (largest_size + 2) * stride + 1;
// Sentinels, which index border cells.
inline constexpr Vertex nowhere = 0;
inline constexpr Vertex pass = 1;

template <class Value>
using PerVertex = std::array<Value, vertex_count>;

// Counted from the top left.
constexpr Vertex vertex_at(int x, int y) {
    return static_cast<Vertex>((y + 1) * stride + x + 1);
}
constexpr int column_of(Vertex vertex) {
    return vertex % stride - 1;
}
constexpr int row_of(Vertex vertex) {
    return vertex / stride - 1;
}
constexpr bool is_point(Vertex vertex) {
    return vertex > pass;
}

constexpr std::array<Vertex, 4> neighbours(Vertex vertex) {
    return {Vertex(vertex - stride), Vertex(vertex - 1), Vertex(vertex + 1), Vertex(vertex + stride)};
}

// The steps to the eight points around one, in reading order.
inline constexpr std::array<int, 8> ring{-stride - 1, -stride,    -stride + 1, -1,
                                         1,           stride - 1, stride,      stride + 1};

struct Step {
    int x = 0;
    int y = 0;
};

inline constexpr int symmetry_count = 8;

// The offset from the centre of character `cell` in a 3x3 diagram such as "XO./.../?.?", under a symmetry.
constexpr Step diagram_step(int cell, int symmetry) {
    const int x = (cell % 4 - 1) * (symmetry & 1 ? -1 : 1);
    const int y = (cell / 4 - 1) * (symmetry & 2 ? -1 : 1);
    return symmetry & 4 ? Step{y, x} : Step{x, y};
}

enum class Stone : std::uint8_t { empty, black, white, border };

constexpr Stone opposite(Stone colour) {
    return static_cast<Stone>(3 - static_cast<int>(colour));
}
constexpr bool is_stone(Stone colour) {
    return colour == Stone::black || colour == Stone::white;
}
constexpr Stone stone_of(Color side) {
    return side == Color::first ? Stone::black : Stone::white;
}
constexpr Color color_of(Stone colour) {
    return colour == Stone::black ? Color::first : Color::second;
}
// Margins and ownership are from Black's side. Multiply by this for a colour's own.
constexpr int sign_of(Stone colour) {
    return colour == Stone::black ? 1 : -1;
}

}  // namespace qiguan::go
