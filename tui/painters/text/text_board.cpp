#include "tui/painters/text/text_board.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "tui/painters/marks.h"
#include "tui/painters/text/text_grid.h"
#include "tui/painters/text/text_pieces.h"

namespace qiguan::tui {
namespace {

// A point shows only the last of these that it has, and where neighbours share a cell, the later one gets it.
enum class PointMark : std::uint8_t {
    none,
    flipped,
    last_move,
    would_flip,
    noted,
    danger,
    capture,
    good,
    cursor,
    picked
};

struct Brackets {
    std::string_view ends;
    Foreground foreground = Foreground::plain;
    std::optional<Background> background;
    std::string_view tile_ends;
};

constexpr EnumArray<PointMark, Brackets, 10> point_brackets{
    {},
    {"..", Foreground::last_move},
    {"()", Foreground::last_move, {}, "~~"},
    {"~~", Foreground::target},
    {"\"\"", Foreground::cursor, Background::note},
    {"!!", Foreground::on_tile, Background::danger},
    {"**", Foreground::target, Background::picked},
    {"{}", Foreground::cursor, Background::picked},
    {"[]", Foreground::cursor, Background::cursor, "><"},
    {"<>", Foreground::cursor, Background::picked},
};

struct ToneInText {
    Foreground line;
    Background shade;
    PointMark origin;
    char32_t filling;  // of an area, without colour
};

constexpr EnumArray<Tone, ToneInText, 4> tones_in_text{
    {Foreground::last_move, Background::note, PointMark::noted, U'"'},
    {Foreground::target, Background::picked, PointMark::good, U'&'},
    {Foreground::danger, Background::warning, PointMark::danger, U'%'},
    {Foreground::line, Background::white_area, PointMark::none, U','},
};

int sign_of(int number) {
    return std::clamp(number, -1, 1);
}

class TextBoard {
public:
    TextBoard(const Scene& scene, const BoardGeometry& geometry, const BoardView& view)
        : scene_(scene), geometry_(geometry), view_(view), overlay_(view.overlay), grid_(geometry, view) {}

    PaintedBoard paint() && {
        canvas_ = grid_.empty_board();
        shade_areas();
        for (const Arrow& arrow : overlay_.arrows) draw_shaft(arrow);
        faces_ = draw_text_pieces(canvas_, grid_, scene_, view_);

        std::vector<std::pair<PointMark, int>> marks;
        std::vector<std::optional<Place>> centres(scene_.cells.size());
        for (int index = 0; index < std::ssize(scene_.cells); ++index) {
            const Point point = scene_.point(index);
            if (geometry_.site(point) == Site::none) continue;
            const bool is_even = geometry_.shape == PieceShape::tile ||
                                 (geometry_.shape == PieceShape::token && view_.display.hanzi) ||
                                 grid_.is_compact();
            centres[index] = grid_.exact(place_of(point)) + Place{is_even ? 0.25 : 0, 0};
            if (!scene_.at(point).piece) draw_bare_point(point);
            if (const PointMark mark = mark_at(point); mark != PointMark::none)
                marks.emplace_back(mark, index);
        }
        for (const Label& label : overlay_.labels) draw_label(label);
        std::ranges::sort(marks);
        for (const auto& [mark, index] : marks) draw_brackets(scene_.point(index), mark);
        for (const Arrow& arrow : overlay_.arrows) draw_head(arrow);
        return {std::move(canvas_), std::move(centres), legend()};
    }

private:
    bool has_colour() const { return view_.display.colours > 0; }
    bool has_any(auto property) const {
        return std::ranges::any_of(scene_.cells,
                                   [property](const Cell& cell) { return bool(cell.*property); });
    }
    Box& face_of(Point point) { return faces_[scene_.index(point)]; }

    std::optional<Background> shade_at(Point point) const {
        if (!scene_.contains(point)) return std::nullopt;
        if (const auto tone = area_at(overlay_, point)) return tones_in_text[*tone].shade;
        if (!scene_.at(point).territory) return std::nullopt;
        return scene_.at(point).territory == Seat::first ? Background::black_area : Background::white_area;
    }

    // The shade of a point reaches to that of a neighbour of the same area.
    void shade_areas() {
        const Size step = grid_.scale().step;
        const int onward = view_.flipped ? -1 : 1;
        for (int index = 0; index < std::ssize(scene_.cells); ++index) {
            const Point point = scene_.point(index);
            const auto shade = shade_at(point);
            if (!shade) continue;
            const bool joins_right = shade_at({point.x + onward, point.y}) == shade;
            const bool joins_down = shade_at({point.x, point.y + onward}) == shade;
            const bool fills_corner =
                joins_right && joins_down && shade_at({point.x + onward, point.y + onward}) == shade;
            const Box own = grid_.around(
                point, {step.width - 1,
                        geometry_.site(point) == Site::square ? step.height - 1 : (step.height - 1) | 1});
            canvas_.shade({own.x, own.y, joins_right ? step.width : own.width, own.height}, *shade);
            if (joins_down)
                canvas_.shade({own.x, own.y, fills_corner ? step.width : own.width, step.height}, *shade);
        }
    }

    void draw_bare_point(Point point) {
        const Cell& cell = scene_.at(point);
        const Spot spot = grid_.spot_of(point);
        const GlyphSet& glyphs = grid_.glyphs();
        const bool on_map = geometry_.shape == PieceShape::tile;
        if (is_target(overlay_, point)) {
            // Among many lines, a lone mark is easy to miss.
            const bool is_shaded =
                on_map || (geometry_.shape == PieceShape::token && grid_.scale().piece.height > 1);
            const bool is_doubled = on_map && grid_.room_at(point.x) > 2;
            const Box box = grid_.around(point, {is_doubled ? 2 : is_shaded && !on_map ? 3 : 1, 1});
            if (is_shaded) canvas_.fill(box, {Foreground::target, Background::picked});
            write_over(canvas_, spot, glyphs.target, Foreground::target);
            if (is_doubled) write_over(canvas_, spot + Spot{1, 0}, glyphs.target, Foreground::target);
        } else if (cell.path) {
            write_over(canvas_, spot, glyphs.trail, Foreground::last_move);
        } else if (cell.territory && !has_colour()) {
            write_over(canvas_, spot, cell.territory == Seat::first ? U'b' : U'w', Foreground::plain);
        } else if (const auto tone = area_at(overlay_, point); tone && !has_colour()) {
            write_over(canvas_, spot, tones_in_text[*tone].filling, Foreground::plain);
        } else if (cell.changed) {
            write_over(canvas_, spot, canvas_.at(spot).base, Foreground::danger);
        }
    }

    PointMark mark_at(Point point) const {
        const Cell& cell = scene_.at(point);
        PointMark mark = PointMark::none;
        const auto consider = [&mark](bool applies, PointMark other) {
            mark = applies ? std::max(mark, other) : mark;
        };
        consider(cell.changed && cell.piece, PointMark::flipped);
        consider((cell.last_from || cell.last_to) && !(cell.number > 0 && grid_.is_compact()),
                 PointMark::last_move);
        consider(cell.path && cell.piece && !cell.last_to, PointMark::would_flip);
        consider(cell.danger, PointMark::danger);
        consider(cell.piece && is_target(overlay_, point), PointMark::capture);
        for (const Arrow& arrow : overlay_.arrows)
            consider(arrow.from == point, tones_in_text[arrow.tone].origin);
        consider(overlay_.cursor == point, PointMark::cursor);
        consider(overlay_.picked == point, PointMark::picked);
        return mark;
    }

    void restyle(Box row, Style style) {
        for (int x = row.x; x < row.right(); ++x)
            if (const char32_t character = canvas_.at({x, row.y}).base; character != 0)
                canvas_.write({x, row.y}, to_utf8({&character, 1}), style);
    }

    // Whether a mark there would be off the board, or would cut a Hanzi in half.
    bool is_taken(Spot spot) const {
        if (spot.x >= canvas_.size().width) return true;
        const char32_t character = canvas_.at(spot).base;
        return character == 0 || width_of(to_utf8({&character, 1})) > 1;
    }

    void draw_brackets(Point point, PointMark mark) {
        const Brackets& brackets = point_brackets[mark];
        const bool on_tile = geometry_.shape == PieceShape::tile;
        const bool has_piece = scene_.at(point).piece.has_value();
        const std::string_view ends =
            on_tile && !brackets.tile_ends.empty() ? brackets.tile_ends : brackets.ends;
        const Box face = face_of(point);
        const Style middle = canvas_.at(face.corner()).style;
        const bool is_large = has_piece && grid_.scale().piece.height > 1 && !on_tile;

        // A bracket would cut a wide stone in half, so among those a mark is its colour alone.
        if (view_.display.wide_stones && has_colour() && grid_.is_compact()) {
            const Background shade = brackets.background.value_or(Background::last_move);
            return canvas_.shade(face, shade);
        }
        Style style{brackets.foreground,
                    brackets.background.value_or(is_large  ? middle.background
                                                 : on_tile ? Background::last_move
                                                           : shade_at(point).value_or(geometry_.surface)),
                    !has_colour()};
        // One colour for the brackets and what they hold also saves bytes at each step of the cursor.
        const bool keeps_colour = has_piece && (on_tile || scene_.at(point).number > 0 ||
                                                (is_large && geometry_.shape != PieceShape::token));
        if (brackets.background && !keeps_colour && (mark != PointMark::danger || !has_piece))
            canvas_.shade(face, *brackets.background);
        if (mark == PointMark::cursor && has_piece && geometry_.shape == PieceShape::token)
            style.foreground = middle.foreground;
        // Where a bracket has no room, the mark colours the tile instead.
        const bool is_hemmed_in =
            grid_.has_narrow_tiles() && (is_taken({face.x - 1, face.y}) || is_taken({face.right(), face.y}));
        if ((mark == PointMark::cursor || is_hemmed_in) && on_tile && has_colour()) {
            if (has_piece && mark != PointMark::danger)
                style.block = canvas_.at(grid_.spot_of(point)).style.background;
            restyle(face, style);
        }
        for (const auto& [x, end] :
             {std::pair{face.x - 1, ends.substr(0, 1)}, {face.right(), ends.substr(1)}})
            if (!is_hemmed_in || !is_taken({x, face.y})) canvas_.write({x, face.y}, end, style);
    }

    // It stands on its point if that hides nothing, and else beside it.
    void draw_label(const Label& label) {
        const Cell& cell = scene_.at(label.point);
        const bool has_room = width_of(label.longer) + 2 < grid_.scale().step.width;
        const std::string& text = has_room && !label.longer.empty() ? label.longer : label.text;
        const bool is_stone = geometry_.shape == PieceShape::stone || geometry_.shape == PieceShape::disc;
        Style style{Foreground::cursor, tones_in_text[label.tone.value_or(Tone::note)].shade};
        if (cell.piece && is_stone && has_colour()) style = on_stone(cell.piece->army.value_or(Seat::first));

        Box& face = face_of(label.point);
        if (!cell.piece || (is_stone && has_colour())) {
            const Box box = grid_.around(label.point, {width_of(text), 1});
            canvas_.write(box.corner(), text, style);
            if (box.width > face.width || cell.piece) face = box;
        } else if (!is_stone && grid_.is_compact()) {
            const bool fits = face.right() + width_of(text) <= canvas_.size().width;
            canvas_.write({fits ? face.right() : face.x - width_of(text), face.y}, text, style);
        } else if (is_stone) {
            canvas_.write({face.right(), face.y}, text, style);
        } else {
            const int inwards = 2 * face.y < canvas_.size().height ? 1 : -1;
            canvas_.write(
                grid_.spot_of(label.point) + Spot{1, inwards * (1 + grid_.scale().piece.height / 3)}, text,
                style);
        }
    }

    // The cells from one end of an arrow to the other, both included.
    std::vector<Spot> cells_of(const Arrow& arrow) const {
        if (arrow.from == arrow.to || arrow.tone == Tone::minor) return {};
        const Spot from = grid_.spot_of(arrow.from);
        const Spot span = grid_.spot_of(arrow.to) - from;
        const int steps = std::abs(span.y == 0 ? span.x : span.y);
        std::vector<Spot> cells;
        for (int step = 0; step <= steps; ++step)
            cells.push_back(from + Spot{span.x * step / steps, span.y * step / steps});
        return cells;
    }

    void draw_shaft(const Arrow& arrow) {
        const std::vector<Spot> cells = cells_of(arrow);
        if (cells.empty()) return;
        const Spot span = cells.back() - cells.front();
        const GlyphSet& glyphs = grid_.glyphs();
        const Stroke level = span.y == 0 ? Stroke::border : Stroke::none;
        const Stroke upright = span.x == 0 ? Stroke::border : Stroke::none;
        const char32_t glyph = level != upright      ? glyphs.junction({upright, level, upright, level})
                               : span.x * span.y > 0 ? glyphs.falling
                                                     : glyphs.rising;
        const ToneInText& tone = tones_in_text[arrow.tone];
        for (std::size_t index = 1; index + 1 < cells.size(); ++index)
            canvas_.fill({cells[index].x, cells[index].y, 1, 1}, {Foreground::cursor, tone.shade, true},
                         glyph);
    }

    // On the last point if that is bare, and else just short of its piece.
    void draw_head(const Arrow& arrow) {
        const std::vector<Spot> cells = cells_of(arrow);
        if (cells.empty()) return;
        const Spot span = cells.back() - cells.front();
        Spot spot = cells.back();
        if (scene_.at(arrow.to).piece) {
            const Box face = face_of(arrow.to);
            spot =
                span.y != 0 ? cells[cells.size() - 2] : Spot{span.x > 0 ? face.x - 1 : face.right(), face.y};
        }
        // On rows that touch, the cell short of one piece may be another.
        if (geometry_.shape == PieceShape::tile && grid_.is_compact() && scene_.at(arrow.to).piece)
            spot = {face_of(arrow.to).x - 1, face_of(arrow.to).y};
        if (grid_.has_narrow_tiles() && is_taken(spot))
            return restyle(face_of(arrow.to), {Foreground::cursor, tones_in_text[arrow.tone].shade, true});
        const char32_t head = grid_.glyphs().heads[3 * (sign_of(span.y) + 1) + sign_of(span.x) + 1];
        canvas_.fill({spot.x, spot.y, 1, 1}, {Foreground::cursor, tones_in_text[arrow.tone].shade, true},
                     head);
    }

    std::vector<Message> legend() const {
        const DisplayOptions& display = view_.display;
        std::vector<Message> lines = geometry_.legend;
        if (geometry_.shape == PieceShape::disc)
            lines = {msg("{0}  you may play here", to_utf8({&grid_.glyphs().target, 1})),
                     msg("( ) last move   . . flipped")};
        if (geometry_.shape != PieceShape::stone && geometry_.shape != PieceShape::disc) return lines;

        if (has_any(&Cell::dead))
            lines.push_back(has_colour() && (display.round_stones || grid_.scale().piece.height > 1)
                                ? msg("Grey stones are dead.")
                                : msg("x o  dead stones"));
        if (!has_colour() && has_any(&Cell::territory))
            lines.push_back(msg("b w  Black's and White's points"));
        if (geometry_.shape == PieceShape::stone && has_any(&Cell::danger))
            lines.push_back(display.wide_stones && has_colour() && grid_.is_compact()
                                ? msg("Red marks a group in atari.")
                                : msg("! !  in atari: one liberty left"));
        if (!has_colour() || !display.round_stones)
            lines.push_back(msg("{0} Black   {1} White", stone_glyph(Seat::first, display),
                                stone_glyph(Seat::second, display)));
        if (has_any(&Cell::path)) lines.push_back(msg("~ ~ this move would flip"));
        return lines;
    }

    const Scene& scene_;
    const BoardGeometry& geometry_;
    const BoardView& view_;
    const Overlay& overlay_;
    TextGrid grid_;
    Canvas canvas_;
    std::vector<Box> faces_;
};

}  // namespace

PaintedBoard paint_text(const Scene& scene, const BoardGeometry& geometry, const BoardView& view) {
    return TextBoard(scene, geometry, view).paint();
}

}  // namespace qiguan::tui
