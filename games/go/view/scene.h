// What a player is shown of a position.
#pragma once

#include <string_view>

#include "core/game/scene.h"
#include "games/go/rules/position.h"

namespace qiguan::go {

inline constexpr std::string_view atari_preference = "atari-warnings";
inline constexpr std::string_view numbers_preference = "move-numbers";  // off, all, or how many of the latest

constexpr Point point_of(Vertex vertex) {
    return {column_of(vertex), row_of(vertex)};
}

Piece stone_piece(Color side);
// Empty if the side to move may play there.
Message illegal_reason(const Position& position, Vertex move);
Scene scene_of(const Position& position, const ViewOptions& view_options);

}  // namespace qiguan::go
