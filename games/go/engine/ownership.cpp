#include "games/go/engine/ownership.h"

#include <array>

namespace qiguan::go {
namespace {

constexpr float dead_ownership = -0.3F;

}  // namespace

int Ownership::add(const Board& board) {
    constexpr std::array<int, 4> signs{0, 1, -1, 0};  // by Stone
    int lead = 0;
    for (int y = 0; y < board.size(); ++y) {
        for (Vertex point = vertex_at(0, y); point < vertex_at(board.size(), y); ++point) {
            int sign = signs[static_cast<int>(board.at(point))];
            if (sign == 0)
                sign = static_cast<int>(side_mask(board.pattern(point), Stone::black) != 0) -
                       static_cast<int>(side_mask(board.pattern(point), Stone::white) != 0);
            sums_[point] += static_cast<float>(sign);
            lead += sign;
        }
    }
    ++boards_;
    return lead;
}

void Ownership::add(const Board& board, std::span<const float> cells) {
    const auto sign = static_cast<float>(sign_of(board.turn()));
    for (int y = 0; y < board.size(); ++y)
        for (int x = 0; x < board.size(); ++x) sums_[vertex_at(x, y)] += sign * cells[y * board.size() + x];
    ++boards_;
}

std::vector<float> Ownership::by_cell(int size) const {
    std::vector<float> cells;
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size; ++x) cells.push_back(at(vertex_at(x, y)));
    return cells;
}

VertexSet Ownership::dead_stones(const Board& board) const {
    VertexSet dead;
    for (Vertex chain = 0; chain < vertex_count; ++chain) {
        if (!is_stone(board.at(chain)) || board.chain_at(chain) != chain) continue;
        float held = 0;
        board.for_each_stone(chain, [&](Vertex stone) { held += at(stone); });
        if (held * sign_of(board.at(chain)) < dead_ownership * board.stone_count(chain))
            dead |= board.chain_stones(chain);
    }
    return dead;
}

}  // namespace qiguan::go
