// What the two renderers and the panels share: how a piece is written, and what is marked at a point.
#pragma once

#include <optional>
#include <string>

#include "tui/painters/painter.h"

namespace qiguan::tui {

bool is_target(const Overlay& overlay, Point point);
std::optional<Tone> area_at(const Overlay& overlay, Point point);
// Null if it has none.
const Label* label_at(const Overlay& overlay, Point point);

// Its Hanzi or its letters.
std::string piece_glyph(const Piece& piece, const DisplayOptions& display);

// The point's column and row on the screen.
Point as_seen(const Scene& scene, Point point, bool flipped);

}  // namespace qiguan::tui
