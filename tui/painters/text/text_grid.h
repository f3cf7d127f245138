// A board in text at one scale: where each place falls, and the empty board.
#pragma once

#include <string_view>

#include "tui/painters/painter.h"
#include "tui/painters/text/glyph_set.h"

namespace qiguan::tui {

class TextGrid {
public:
    // Takes the largest scale that fits the view's room, or else the smallest.
    TextGrid(const BoardGeometry& geometry, const BoardView& view);

    const BoardGeometry& geometry() const { return geometry_; }
    const TextScale& scale() const { return scale_; }
    const GlyphSet& glyphs() const { return glyphs_; }
    Size size() const;
    // Whether points stand on every row, and share the cell between them.
    bool is_compact() const { return scale_.step.height == 1; }
    // Whether tiles are too small for ends that tell the terrain under them.
    bool has_narrow_tiles() const { return geometry_.shape == PieceShape::tile && scale_.piece.width <= 4; }
    // The cells from a column of points to the nearer of its neighbours.
    int room_at(int column) const;

    // In cells, of which the first reaches from 0 to 1.
    Place exact(Place place) const;
    Spot spot_of(Place place) const;
    Spot spot_of(Point point) const { return spot_of(place_of(point)); }
    // A box around a point. One of even width has its extra cell on the right.
    Box around(Point point, Size size) const;

    // The lines, the captions and the coordinates.
    Canvas empty_board() const;

private:
    Size whole_size() const;
    bool is_cropped() const;
    void draw_lines(Canvas& canvas) const;
    void draw_diagonal(Canvas& canvas, const BoardLine& line) const;
    void draw_sites(Canvas& canvas) const;
    void draw_coordinates(Canvas& canvas) const;

    const BoardGeometry& geometry_;
    const GlyphSet& glyphs_;
    bool flipped_;
    TextScale scale_;
};

// These write over a cell's character, and keep its background.
void write_over(Canvas& canvas, Spot spot, std::string_view text, Foreground foreground, bool bold = false);
void write_over(Canvas& canvas, Spot spot, char32_t character, Foreground foreground, bool bold = false);

}  // namespace qiguan::tui
