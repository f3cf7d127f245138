// The text renderer, for the looks `lines` and `ascii`.
//
// Every mark survives without colour: [ ] cursor, ( ) last move, < > picked up, { } good move, ! ! danger.
// Tiles have the first two for their own outlines, so on their boards the cursor is > < and the last move ~
// ~.
#pragma once

#include "tui/painters/painter.h"

namespace qiguan::tui {

PaintedBoard paint_text(const Scene& scene, const BoardGeometry& geometry, const BoardView& view);

}  // namespace qiguan::tui
