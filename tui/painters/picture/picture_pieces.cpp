// The pieces of a picture. The light comes from the top left.
#include <algorithm>
#include <cmath>
#include <string>

#include "core/base/text.h"
#include "tui/painters/marks.h"
#include "tui/painters/picture/picture_board.h"

namespace qiguan::tui {

Place PictureBoard::piece_reach() const {
    if (const Place tile = geometry_.picture_scale.tile; geometry_.shape == PieceShape::tile)
        return {std::round(tile.x * step_.x), std::round(tile.y * step_.y)};
    const double share = geometry_.shape == PieceShape::stone   ? 0.485
                         : geometry_.shape == PieceShape::token ? 0.45
                                                                : 0.41;
    return {share * unit_, share * unit_};
}

Pen& PictureBoard::piece_outline(Pen& pen, Place centre, double growth) const {
    const Place reach = piece_reach() + Place{growth, growth};
    return geometry_.shape == PieceShape::tile ? pen.box(centre, reach, unit_ / 8 + growth)
                                               : pen.ellipse(centre, reach);
}

void PictureBoard::draw_shadow(Pen& pen, Place centre) const {
    const Place fallen = centre + Place{0.035, 0.06} * unit_;
    piece_outline(pen, fallen, 0.025 * unit_).fill(pure_black.faded(0.12));
    piece_outline(pen, fallen, -0.01 * unit_).fill(pure_black.faded(0.2));
}

void PictureBoard::draw_stone(Pen& pen, Place centre, const Cell& cell) const {
    const double radius = piece_reach().x;
    const bool is_black = cell.piece->army == Seat::first;
    const Place highlight = centre - Place{0.35, 0.4} * radius;
    pen.circle(centre, radius);
    if (cell.dead) {
        pen.fill((is_black ? pure_black : pure_white).faded(is_black ? 0.4 : 0.55));
    } else if (geometry_.shape == PieceShape::disc) {
        pen.fill({is_black ? 0x060607U : 0xb9bcb8U});
        pen.circle(centre - Place{0.02, 0.04} * radius, 0.93 * radius)
            .fill_linear(centre - Place{0, radius}, centre + Place{0, radius},
                         {{0, {is_black ? 0x3c3f44U : 0xffffffU}}, {1, {is_black ? 0x141517U : 0xe2e3dfU}}});
    } else if (is_black) {
        pen.fill_radial(highlight, 1.5 * radius, {{0, {0x70737a}}, {0.35, {0x2c2d31}}, {1, {0x08080a}}});
    } else {
        pen.fill_radial(highlight, 1.55 * radius, {{0, pure_white}, {0.55, {0xefeeea}}, {1, {0xb4b3ae}}});
    }
}

void PictureBoard::draw_token(Pen& pen, Place centre, const Piece& piece) const {
    const double radius = piece_reach().x;
    const Colour ink = piece.army == Seat::first ? palette_.red_army : palette_.black_army;
    pen.circle(centre, radius).fill({0xa87c40});
    const Place face = centre - Place{0.01, 0.035} * radius;
    pen.circle(face, 0.95 * radius)
        .fill_linear(centre - Place{0, radius}, centre + Place{0, radius},
                     {{0, {0xfff8e2}}, {1, {0xf0d9a6}}});
    pen.circle(face, 0.8 * radius).stroke(ink, std::max(0.045 * radius, 1.0));
    const std::string glyph = to_upper(piece_glyph(piece, view_.display));
    pen.write(face, glyph, (view_.display.hanzi ? 1.24 : 1.1) * radius, ink);
}

void PictureBoard::draw_tile(Pen& pen, Place centre, const Piece& piece) const {
    const Place reach = piece_reach();
    const TileColours& colours = piece.army ? palette_.tiles[*piece.army] : palette_.face_down;
    const double depth = std::max(std::round(0.05 * unit_), 2.0);
    const Place face = centre - Place{0, depth / 2};
    const Place face_reach = reach - Place{0, depth / 2};
    piece_outline(pen, centre, 0).fill(colours.dark);
    pen.box(face, face_reach, unit_ / 8).fill(colours.light);
    if (piece.letters.empty() || piece.exposed)
        pen.box(face, face_reach - Place{1, 1} * (piece.exposed ? 0.03 * unit_ : 0.11 * unit_), unit_ / 14)
            .stroke(piece.exposed ? palette_.guess : pure_white.faded(0.3),
                    piece.exposed ? 2 * hairline() : hairline());
    if (piece.letters.empty()) return;

    const Colour ink = piece.guessed ? palette_.guess : pure_white;
    const std::string query = piece.guessed ? "?" : "";
    constexpr double least_width_for_a_name = 34;
    if (geometry_.picture_scale.widest_aspect > 0 &&
        (2 * reach.x < least_width_for_a_name || reach.x < 1.2 * reach.y))
        return pen.write(face, piece_initial(piece, view_.display) + query, 1.65 * reach.y, ink,
                         1.85 * reach.x);
    const std::string name = piece_glyph(piece, view_.display) + query;
    const bool in_hanzi = !name.starts_with(trim(piece.letters));
    const double room = 1.7 * reach.x;
    // Where there is room, a player who reads no Chinese gets the English name too.
    constexpr double least_height_for_two_lines = 40;
    if (in_hanzi && !view_.display.chinese && 2 * reach.y >= least_height_for_two_lines) {
        pen.write(face - Place{0, 0.3 * reach.y}, name, reach.y, ink, room);
        pen.write(face + Place{0, 0.56 * reach.y}, piece.letters, 0.5 * reach.y, ink, room);
    } else {
        pen.write(face, name, std::min((in_hanzi ? 1.55 : 1.2) * reach.y, 0.55 * room), ink, room);
    }
}

void PictureBoard::draw_pieces(Pen& pen) const {
    for (int index = 0; index < std::ssize(scene_.cells); ++index)
        if (const Cell& cell = scene_.cells[index]; cell.piece && !cell.dead)
            draw_shadow(pen, centre_of(scene_.point(index)));
    for (int index = 0; index < std::ssize(scene_.cells); ++index) {
        const Cell& cell = scene_.cells[index];
        const Place centre = centre_of(scene_.point(index));
        if (cell.piece && geometry_.shape == PieceShape::tile)
            draw_tile(pen, centre, *cell.piece);
        else if (cell.piece && geometry_.shape == PieceShape::token)
            draw_token(pen, centre, *cell.piece);
        else if (cell.piece)
            draw_stone(pen, centre, cell);
        if (cell.territory)
            pen.box(centre, Place{1, 1} * (std::round(0.14 * unit_) + hairline() / 2))
                .fill((cell.territory == Seat::first ? Colour{0x18181a} : pure_white).faded(0.8));
    }
}

}  // namespace qiguan::tui
