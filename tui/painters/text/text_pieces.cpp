#include "tui/painters/text/text_pieces.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "tui/painters/marks.h"
#include "tui/painters/text/discs.h"

namespace qiguan::tui {
namespace {

class TextPieces {
public:
    TextPieces(Canvas& canvas, const TextGrid& grid, const Scene& scene, const BoardView& view)
        : canvas_(canvas),
          grid_(grid),
          scene_(scene),
          view_(view),
          display_(view.display),
          shape_(grid.geometry().shape),
          size_(grid.scale().piece) {}

    std::vector<Box> draw() {
        if (shape_ != PieceShape::tile && is_large() && has_colour()) draw_bodies();
        if (grid_.has_narrow_tiles())
            for (int index = 0; index < std::ssize(scene_.cells); ++index)
                draw_narrow_site(scene_.point(index));
        std::vector<Box> faces;
        faces.reserve(scene_.cells.size());
        for (int index = 0; index < std::ssize(scene_.cells); ++index) {
            const Point point = scene_.point(index);
            faces.push_back(grid_.has_narrow_tiles()      ? draw_narrow_tile(point)
                            : shape_ == PieceShape::tile  ? draw_tile(point)
                            : !scene_.at(point).piece     ? grid_.around(point, {1, 1})
                            : shape_ == PieceShape::token ? draw_token(point)
                                                          : draw_stone(point));
        }
        return faces;
    }

private:
    bool has_colour() const { return display_.colours > 0; }
    bool has_blocks() const { return grid_.glyphs().has_blocks && has_colour(); }
    bool is_large() const { return size_.height > 1; }
    Seat army_at(Point point) const { return scene_.at(point).piece->army.value_or(Seat::first); }

    Background body_colour(Point point) const {
        const Cell& cell = scene_.at(point);
        const bool is_first = army_at(point) == Seat::first;
        // A token covers the shade of its point, so it takes the colour itself.
        if (shape_ == PieceShape::token && area_at(view_.overlay, point) == Tone::bad)
            return Background::warning;
        if (shape_ == PieceShape::token)
            return view_.overlay.picked == point || is_target(view_.overlay, point) ? Background::picked
                                                                                    : Background::disc;
        if (cell.dead) return is_first ? Background::dead_black : Background::dead_white;
        return is_first ? Background::black_stone : Background::white_stone;
    }

    void draw_bodies() {
        const Size step = grid_.scale().step;
        // A disc lies between the lines. Any other piece covers them, and all but meets its neighbours.
        const double rows = shape_ == PieceShape::disc ? step.height - 1.05 : step.height * 0.88;
        const double off_centre = shape_ == PieceShape::token && display_.hanzi ? 0.5 : 0;
        std::vector<TextDisc> discs;
        for (int index = 0; index < std::ssize(scene_.cells); ++index)
            if (const Point point = scene_.point(index); scene_.at(point).piece)
                discs.push_back({grid_.exact(place_of(point)) + Place{off_centre, 0}, body_colour(point)});
        draw_discs(canvas_, discs, {2 * rows, rows}, has_blocks());
    }

    void draw_outline(Box box, Style style, char32_t filling = U' ') {
        const std::u32string_view parts = grid_.glyphs().outline;
        canvas_.fill(box, style, parts[4]);
        canvas_.fill({box.x, box.y + 1, box.width, box.height - 2}, style, parts[5]);
        canvas_.fill({box.x + 1, box.y + 1, box.width - 2, box.height - 2}, style, filling);
        const int right = box.right() - 1;
        const int bottom = box.bottom() - 1;
        int part = 0;
        for (const Spot corner : {box.corner(), {right, box.y}, {right, bottom}, {box.x, bottom}})
            canvas_.fill({corner.x, corner.y, 1, 1}, style, parts[part++]);
    }

    // Without colour, only an outline gives a large piece its shape.
    bool is_outlined() const { return !has_colour() && size_.height >= 3 && grid_.scale().step.height >= 3; }

    Box write_face(Point point, std::string_view text, Style style) {
        const Box face = grid_.around(point, {width_of(text), 1});
        canvas_.write(face.corner(), text, style);
        return face;
    }

    // Half a cell more at each end, or a whole one in ASCII.
    Box pad(Box face, Background colour) {
        for (const auto& [x, half] : {std::pair{face.x - 1, U'▐'}, {face.right(), U'▌'}}) {
            const Style edge{.background = canvas_.at({x, face.y}).style.background, .block = colour};
            canvas_.fill({x, face.y, 1, 1}, has_blocks() ? edge : Style{.background = colour},
                         has_blocks() ? half : U' ');
        }
        return {face.x - 1, face.y, face.width + 2, 1};
    }

    Box draw_token(Point point) {
        const std::string text = piece_glyph(*scene_.at(point).piece, display_);
        const Style style{army_at(point) == Seat::first ? Foreground::red_army : Foreground::black_army,
                          body_colour(point), !display_.hanzi || is_large()};
        if (is_outlined()) draw_outline(grid_.around(point, {width_of(text) + 4, 3}), style);
        const Box face = write_face(point, text, style);
        if (!is_large() && has_colour() && (has_blocks() || face.width == 1)) pad(face, style.background);
        return face;
    }

    Box draw_stone(Point point) {
        const Cell& cell = scene_.at(point);
        const Seat army = army_at(point);
        const bool is_black = army == Seat::first;
        const Spot spot = grid_.spot_of(point);
        const std::string_view glyph = stone_glyph(army, display_);
        if (cell.dead && !(has_colour() && (display_.round_stones || is_large()))) {
            write_over(canvas_, spot, to_lower(cell.piece->letters), Foreground::black_stone);
            return {spot.x, spot.y, 1, 1};
        }
        if (is_outlined())
            draw_outline(grid_.around(point, {size_.width, (size_.height - 1) | 1}), {},
                         is_black ? to_code_points(glyph).front() : U' ');

        // Brackets round two digits would hide the next stone.
        const bool is_bracketed = view_.overlay.cursor == point || cell.danger;
        if (cell.number > 0 && !(grid_.is_compact() && is_bracketed)) {
            // Stones that share their cells have room for two digits.
            const int limit = grid_.is_compact() ? 100 : 1000;
            const std::string digits =
                fmt::format("{:0{}}", cell.number % limit, cell.number < limit ? 1 : 2);
            Style style = on_stone(army);
            style.reverse = !has_colour() && is_black;
            return write_face(point, digits, style);
        }
        if (is_large() && has_colour()) {
            Style style = on_stone(army);
            style.background = body_colour(point);
            return write_face(point, display_.round_stones ? " " : glyph, style);
        }
        const bool is_wide =
            display_.wide_stones && has_colour() && !cell.dead && shape_ == PieceShape::stone;
        Style style{is_black ? Foreground::black_stone : Foreground::white_stone,
                    canvas_.at(spot).style.background, !display_.round_stones};
        if (cell.dead) style.block = body_colour(point);
        // A line that ran up to a small stone would seem to pierce it.
        if (!grid_.is_compact() && !is_outlined()) canvas_.fill({spot.x - 1, spot.y, 3, 1}, style);
        return write_face(point, !is_wide ? glyph : is_black ? "⚫" : "⚪", style);
    }

    std::string tile_text(const Piece& piece, int room) const {
        if (piece.letters.empty()) return piece.army ? "??" : "##";
        std::u32string name = to_code_points(piece_glyph(piece, display_));
        if (piece.guessed) name += U'?';
        while (width_of(to_utf8(name)) > room) name.pop_back();
        return to_utf8(name);
    }

    // Without colour, one team is in reverse.
    Style tile_style(const Piece& piece) const {
        const bool is_known = !piece.letters.empty() && !piece.guessed;
        const int army = static_cast<int>(piece.army.value_or(Seat::first));
        const bool is_far = grid_.geometry().army_letters.empty() ? piece.army && (army != 0) != view_.flipped
                                                                  : army % 2 == 1;
        return {.foreground = is_known        ? Foreground::on_tile
                              : piece.guessed ? Foreground::accent
                                              : Foreground::faint,
                .background = piece.army ? tile_colours[*piece.army] : Background::face_down,
                .reverse = !has_colour() && is_far && is_known};
    }

    // One cell is left between neighbours, for a line or a bracket.
    Box narrow_face(Point point) const {
        return grid_.around(point, {std::min(size_.width, grid_.room_at(point.x) - 1), 1});
    }

    void draw_narrow_site(Point point) {
        const Site site = grid_.geometry().site(point);
        if (site != Site::camp && site != Site::headquarters) return;
        const Box face = narrow_face(point);
        const Style terrain{Foreground::railway,
                            site == Site::camp ? Background::camp : Background::headquarters};
        canvas_.write({face.x - 1, face.y},
                      (site == Site::camp ? "(" : "/") + std::string(face.width, ' ') +
                          (site == Site::camp ? ")" : "\\"),
                      terrain);
    }

    // Without colour the tile names its army: in capitals, unless the piece is hidden or only guessed at.
    std::string colourless_tile_text(const Piece& piece, int room) const {
        const std::string army(
            grid_.geometry().army_letters.substr(static_cast<std::size_t>(*piece.army), 1));
        if (room == 1) return piece.letters.empty() || piece.guessed ? to_lower(army) : piece.initial;
        if (piece.letters.empty()) return to_lower(army) + "?";
        return (piece.guessed ? to_lower(army) : army) +
               (room > 2 ? piece_initial(piece, display_) : piece.initial);
    }

    Box draw_narrow_tile(Point point) {
        const std::optional<Piece>& piece = scene_.at(point).piece;
        const Site site = grid_.geometry().site(point);
        Box face = narrow_face(point);
        if (!piece) return site == Site::post ? grid_.around(point, {std::min(face.width, 2), 1}) : face;
        std::string text = !has_colour()            ? colourless_tile_text(*piece, face.width)
                           : piece->letters.empty() ? std::string(std::min(face.width, 2), '?')
                           : face.width > 2         ? tile_text(*piece, face.width)
                                                    : piece_initial(*piece, display_);
        if (has_colour() && piece->guessed && width_of(text) < face.width && face.width == 2) text += '?';
        // A Hanzi takes the cell that it would have left free.
        face.width = std::max(face.width, width_of(text));
        Style style = tile_style(*piece);
        canvas_.fill(face, style);
        // In one cell without colour, only a line tells a piece from its ally's.
        style.underline = has_colour() || face.width > 1
                              ? piece->exposed
                              : *piece->army >= Seat::third && !piece->letters.empty() && !piece->guessed;
        write_face(point, text, style);
        return face;
    }

    // A tile of two rows has a half row above its text, and one below.
    void fill_tile(Box row, Style style) {
        const Box tall{row.x, row.y - 1, row.width, 3};
        if (is_outlined())
            draw_outline(tall, style);
        else
            canvas_.fill(size_.height == 3 ? tall : row, style);
        if (size_.height != 2 || !has_blocks()) return;
        const Style rim{.background = grid_.geometry().surface, .block = style.background};
        canvas_.fill({row.x, row.y - 1, row.width, 1}, rim, U'▄');
        canvas_.fill({row.x, row.y + 1, row.width, 1}, rim, U'▀');
    }

    // The ends of a tile tell the terrain under it.
    Box draw_tile(Point point) {
        const std::optional<Piece>& piece = scene_.at(point).piece;
        const Site site = grid_.geometry().site(point);
        const bool is_post = site != Site::camp && site != Site::headquarters;
        if (!piece && is_post) return grid_.around(point, {2, 1});

        const Box row = grid_.around(point, {size_.width, 1});
        const Box inside{row.x + 1, row.y, row.width - 2, 1};
        const Style terrain{Foreground::railway,
                            site == Site::camp ? Background::camp : Background::headquarters};
        if (!is_post) fill_tile(row, terrain);
        Style style = piece ? tile_style(*piece) : terrain;
        if (piece) fill_tile(has_colour() && (!is_post || !is_large()) ? inside : row, style);
        if (!is_post || !has_colour()) {
            const std::string_view ends = is_post ? "[]" : site == Site::camp ? "()" : "/\\";
            canvas_.write(row.corner(), ends.substr(0, 1), has_colour() ? terrain : style);
            canvas_.write({inside.right(), row.y}, ends.substr(1), has_colour() ? terrain : style);
        } else if (has_blocks() && !is_large()) {
            pad(inside, style.background);
        }
        if (!piece) return row;

        // Where there is room, a player who reads no Chinese gets the English name too.
        const std::string text = tile_text(*piece, inside.width);
        if (size_.height == 3 && !display_.chinese && !piece->letters.empty() &&
            !text.starts_with(piece->letters))
            canvas_.write(grid_.around(point, {width_of(piece->letters), 1}).corner() + Spot{0, 1},
                          piece->letters, style);
        style.underline = piece->exposed;
        write_face(point, text, style);
        return has_colour() && is_post && !is_large() ? inside : row;
    }

    Canvas& canvas_;
    const TextGrid& grid_;
    const Scene& scene_;
    const BoardView& view_;
    const DisplayOptions& display_;
    PieceShape shape_;
    Size size_;
};

}  // namespace

std::vector<Box> draw_text_pieces(Canvas& canvas, const TextGrid& grid, const Scene& scene,
                                  const BoardView& view) {
    return TextPieces(canvas, grid, scene, view).draw();
}

std::string_view stone_glyph(Seat army, const DisplayOptions& display) {
    if (!display.round_stones) return army == Seat::first ? "X" : "O";
    return army == Seat::first || display.colours > 0 ? "●" : "○";
}

Style on_stone(Seat army) {
    return {Foreground::plain, army == Seat::first ? Background::black_stone : Background::white_stone};
}

}  // namespace qiguan::tui
