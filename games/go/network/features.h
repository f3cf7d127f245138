// The network's input features, as in KataGo's model versions 8 to 16.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/go/rules/position.h"

namespace qiguan::go {

inline constexpr int plane_count = 22;
inline constexpr int global_count = 19;

// A bit for each plane.
using Planes = std::uint32_t;

// Points are indexed as cells: row by row, without a border.
struct Features {
    static constexpr Planes playable = Planes{1} << plane_count;  // masks the policy; not an input

    int size = 0;
    std::array<Planes, most_points> cells{};
    std::array<float, global_count> globals{};

    int cell_count() const { return size * size; }
    Planes planes_at(int cell) const { return cells[cell] & ~playable; }
    bool is_playable(int cell) const { return (cells[cell] & playable) != 0; }
    // Whether the rules let a game end without a result.
    bool allows_no_result() const;
    Features transformed(int symmetry) const;
};

// The pass follows the last cell.
constexpr int cell_of(Vertex move, int size) {
    return move == pass ? size * size : row_of(move) * size + column_of(move);
}
constexpr Vertex move_at_cell(int cell, int size) {
    return cell == size * size ? pass : vertex_at(cell % size, cell / size);
}

// Calls `visit(cell, where a symmetry takes it)`.
template <class Visit>
void for_each_transformed_cell(int size, int symmetry, const Visit& visit) {
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const int across = symmetry & 1 ? size - 1 - x : x;
            const int down = symmetry & 2 ? size - 1 - y : y;
            visit(y * size + x, symmetry & 4 ? across * size + down : down * size + across);
        }
    }
}

// What the encoder needs of a position. The search builds one without copying a Position.
struct SearchPosition {
    const Board& board;
    const RecentMoves& recent_moves;
    const Rules& rules;
    VertexSet banned;  // by the ko or the superko
};

SearchPosition search_position(const Position& position);

// Caches the ladders of each board that it sees, because the inputs include those of the last three.
class FeatureEncoder {
public:
    Features encode(const SearchPosition& position);

private:
    struct CachedLadders {
        std::uint64_t key = 0;
        VertexSet stones;
    };

    CachedLadders& slot_for(std::uint64_t key) { return ladders_[key % ladders_.size()]; }
    VertexSet earlier_ladders(const SearchPosition& position, int moves_ago);

    std::vector<CachedLadders> ladders_{2048};
};

}  // namespace qiguan::go
