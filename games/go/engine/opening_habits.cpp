#include "games/go/engine/opening_habits.h"

#include <algorithm>
#include <array>

namespace qiguan::go {
namespace {

constexpr int points_without_opening = 81;
constexpr float points_per_opening_stone = 5;
constexpr int support_reach = 2;

}  // namespace

float opening_left(const Board& board) {
    if (board.point_count() <= points_without_opening) return 0;
    const auto stones = static_cast<float>(board.point_count() - std::ssize(board.empty_points()));
    const auto room = static_cast<float>(board.point_count() - points_without_opening);
    return std::max(1 - stones * points_per_opening_stone / room, 0.0F);
}

bool is_unsupported_contact(const Board& board, Vertex move) {
    if (!is_point(move) || ring_mask(board.pattern(move), opposite(board.turn())) == 0) return false;
    const int last = board.size() - 1;
    for (int y = std::max(row_of(move) - support_reach, 0); y <= std::min(row_of(move) + support_reach, last);
         ++y)
        for (int x = std::max(column_of(move) - support_reach, 0);
             x <= std::min(column_of(move) + support_reach, last); ++x)
            if (board.at(vertex_at(x, y)) == board.turn()) return false;
    return true;
}

}  // namespace qiguan::go
