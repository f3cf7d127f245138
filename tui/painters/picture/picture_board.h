// The Cairo renderer, for the look `pictures` and for diagrams.
// picture_board.cpp has the layout and the empty board, picture_pieces.cpp the pieces, and picture_marks.cpp
// the marks.
#pragma once

#include <string>
#include <vector>

#include "tui/painters/painter.h"
#include "tui/painters/picture/palette.h"

namespace qiguan::tui {

// It refers to its arguments, and lives for one drawing.
class PictureBoard {
public:
    // The largest that fits so many pixels, rounded up to whole cells. Points are at least a cell apart,
    // since that is all that the mouse reports.
    PictureBoard(const Scene& scene, const BoardGeometry& geometry, const BoardView& view, Size room,
                 Size cell);

    Size size() const { return size_; }
    Place centre_of(Point point) const { return pixel_of(place_of(point)); }
    std::vector<Message> legend() const;

    // The board, the shaded areas and the pieces.
    Image base_image() const;
    // All that the cursor and the engine change.
    Image marks_image() const;
    std::string png() const;
    std::string svg() const;

private:
    Place pixel_of(Place place) const;
    // Half a piece's width and height.
    Place piece_reach() const;
    // The outline of a piece, larger all round by so many pixels.
    Pen& piece_outline(Pen& pen, Place centre, double growth) const;
    const Surface& surface() const;
    // Of a thin line, in whole pixels.
    double hairline() const;

    void draw_base(Pen& pen) const;
    void draw_surface(Pen& pen) const;
    void draw_lines(Pen& pen) const;
    void draw_site(Pen& pen, Point point) const;
    void draw_lettering(Pen& pen) const;

    void draw_pieces(Pen& pen) const;
    void draw_shadow(Pen& pen, Place centre) const;
    void draw_stone(Pen& pen, Place centre, const Cell& cell) const;
    void draw_token(Pen& pen, Place centre, const Piece& piece) const;
    void draw_tile(Pen& pen, Place centre, const Piece& piece) const;

    void draw_marks(Pen& pen) const;
    void draw_point_marks(Pen& pen, Point point) const;
    void draw_last_move(Pen& pen, Point point) const;
    void draw_arrow(Pen& pen, const Arrow& arrow) const;
    void draw_label(Pen& pen, const Label& label) const;
    void draw_cursor(Pen& pen, Point point) const;

    const Scene& scene_;
    const BoardGeometry& geometry_;
    const BoardView& view_;
    const Palette& palette_;
    Size size_;
    Place step_;        // from one point to the next
    double unit_;       // the shorter of the two
    Place origin_;      // the top left point
    double type_size_;  // of the coordinates
};

}  // namespace qiguan::tui
