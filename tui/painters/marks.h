// The marks that all boards share, so that they mean the same in every game.
#pragma once

#include <optional>
#include <string_view>

#include "tui/painters/painter.h"

namespace qiguan::tui {

// A pair of characters around a point.
struct Brackets {
    std::string_view left;
    std::string_view right;
    Foreground foreground = Foreground::plain;
    std::optional<Background> background;
};

// The most important mark of a point: cursor, picked up, hint, a piece to take, danger, last move.
std::optional<Brackets> brackets_at(const Scene& scene, const Overlay& overlay, Point point);

bool is_target(const Overlay& overlay, Point point);
// Empty if it has none.
std::string_view label_at(const Overlay& overlay, Point point);

// Its Hanzi or its letters.
std::string_view piece_glyph(const Piece& piece, const DisplayOptions& display);

// A stone or a disc, one cell wide. With colour both sides' are solid, because a hollow circle reads as
// black on a dark theme and as white on a light one.
std::string_view stone_glyph(Seat army, const DisplayOptions& display);
Foreground stone_foreground(Seat army);
Background stone_background(Seat army);

inline constexpr Style label_style{Foreground::cursor, Background::picked, true};

// Tries the scales in order, and leaves `scale` at the first that fits, or else at the last.
void choose_scale(auto& scale, const auto& scales, const auto& fits) {
    for (const auto& candidate : scales) {
        scale = candidate;
        if (fits()) return;
    }
}

// The point's column and row on the screen.
Point as_seen(const Scene& scene, Point point, bool flipped);

}  // namespace qiguan::tui
