// Turns a position into a Scene, and an edited Scene back into a position.
#pragma once

#include "core/game/game_kind.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

// Red's end is at the bottom.
constexpr Point point_of(Square square) {
    return {file_of(square), rank_count - 1 - rank_of(square)};
}

// The board, and in each side's panel the pieces that it has taken since `start`.
Scene scene_of(const Position& position, const Position& start, Move last, const ViewOptions& view_options);

Option tips_preference();
PositionEditor position_editor();

}  // namespace qiguan::xiangqi
