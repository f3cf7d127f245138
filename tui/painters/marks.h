// What the two renderers and the panels share: how a piece is written, and what is marked at a point.
#pragma once

#include <optional>
#include <string>

#include "tui/painters/painter.h"

namespace qiguan::tui {

inline constexpr PerSeat<Background> tile_colours{Background::red_tile, Background::blue_tile,
                                                  Background::green_tile, Background::purple_tile};

bool is_target(const Overlay& overlay, Point point);
std::optional<Tone> area_at(const Overlay& overlay, Point point);
// Null if it has none.
const Label* label_at(const Overlay& overlay, Point point);

// Its Hanzi or its letters.
std::string piece_glyph(const Piece& piece, const DisplayOptions& display);
// The same in one character.
std::string piece_initial(const Piece& piece, const DisplayOptions& display);

// The point's column and row on the screen.
Point as_seen(const Scene& scene, Point point, Edge facing);
// The point that is in that column and row.
Point seen_at(const Scene& scene, Point seen, Edge facing);

}  // namespace qiguan::tui
