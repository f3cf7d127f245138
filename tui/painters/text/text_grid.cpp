#include "tui/painters/text/text_grid.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "tui/painters/marks.h"

namespace qiguan::tui {
namespace {

// What the smallest window leaves beside the panel. A smallest board that is wider loses its right margin.
constexpr int narrowest_room = 43;
constexpr int rank_width = 2;

// The cells from the first point to a place.
double cells_to(double place, int step, std::string_view uneven_steps) {
    double cells = place * step;
    for (int index = 0; index < std::ssize(uneven_steps); ++index)
        cells += (uneven_steps[index] - '0' - step) * std::clamp(place - index, 0.0, 1.0);
    return cells;
}

}  // namespace

void write_over(Canvas& canvas, Spot spot, std::string_view text, Foreground foreground, bool bold) {
    if (Box{0, 0, canvas.size().width, canvas.size().height}.contains(spot))
        canvas.write(spot, text, {foreground, canvas.at(spot).style.background, bold});
}

void write_over(Canvas& canvas, Spot spot, char32_t character, Foreground foreground, bool bold) {
    write_over(canvas, spot, to_utf8({&character, 1}), foreground, bold);
}

TextGrid::TextGrid(const BoardGeometry& geometry, const BoardView& view)
    : geometry_(geometry), glyphs_(glyph_set(view.display.look)), flipped_(view.flipped) {
    for (const TextScale& scale : geometry.text_scales) {
        scale_ = scale;
        if (view.room.holds(size())) break;
    }
}

Size TextGrid::whole_size() const {
    const Size points = geometry_.points;
    return {static_cast<int>(cells_to(points.width - 1, scale_.step.width, scale_.steps_across) +
                             2 * scale_.margin.x),
            static_cast<int>(cells_to(points.height - 1, scale_.step.height, scale_.steps_down) +
                             2 * scale_.margin.y) +
                scale_.divide};
}

bool TextGrid::is_cropped() const {
    return scale_.step == geometry_.text_scales.back().step && whole_size().width > narrowest_room;
}

Size TextGrid::size() const {
    return {is_cropped() ? narrowest_room : whole_size().width, whole_size().height};
}

int TextGrid::room_at(int column) const {
    const std::string_view steps = scale_.steps_across;
    if (steps.empty()) return scale_.step.width;
    return std::min(steps[std::max(column - 1, 0)], steps[std::min<std::size_t>(column, steps.size() - 1)]) -
           '0';
}

Place TextGrid::exact(Place place) const {
    const Place seen =
        geometry_.as_seen(place, flipped_, static_cast<double>(scale_.divide) / scale_.step.height);
    return scale_.margin + Place{cells_to(seen.x, scale_.step.width, scale_.steps_across),
                                 cells_to(seen.y, scale_.step.height, scale_.steps_down)};
}

Spot TextGrid::spot_of(Place place) const {
    const Place cells = exact(place);
    return {static_cast<int>(cells.x), static_cast<int>(cells.y)};
}

Box TextGrid::around(Point point, Size size) const {
    const Spot spot = spot_of(point);
    return {spot.x - (size.width - 1) / 2, spot.y - size.height / 2, size.width, size.height};
}

void TextGrid::draw_lines(Canvas& canvas) const {
    const Size size = canvas.size();
    std::vector<Arms> arms(size.width * size.height);
    for (const BoardLine& line : geometry_.lines) {
        const Spot one = spot_of(line.from);
        const Spot two = spot_of(line.to);
        for (int x = std::min(one.x, two.x); one.y == two.y && x < std::max(one.x, two.x); ++x)
            arms[one.y * size.width + x][1] = arms[one.y * size.width + x + 1][3] = line.stroke;
        for (int y = std::min(one.y, two.y); one.x == two.x && y < std::max(one.y, two.y); ++y)
            arms[y * size.width + one.x][2] = arms[(y + 1) * size.width + one.x][0] = line.stroke;
        if (one.x != two.x && one.y != two.y) draw_diagonal(canvas, line);
    }
    // From the right, since ASCII doubles an upright railway into the next cell.
    for (int index = size.width * size.height - 1; index >= 0; --index) {
        const Arms& cell = arms[index];
        if (cell == Arms{}) continue;
        const bool is_rail = std::ranges::max(cell) == Stroke::railway;
        const bool runs_down = !glyphs_.has_blocks && std::max(cell[0], cell[2]) == Stroke::railway;
        const bool is_doubled = runs_down && !has_narrow_tiles();
        const bool is_lone_rail = !glyphs_.has_blocks && has_narrow_tiles() && is_rail;
        canvas.fill({index % size.width, index / size.width, is_doubled ? 2 : 1, 1},
                    {is_rail ? Foreground::railway : Foreground::line, geometry_.surface},
                    !is_lone_rail ? glyphs_.junction(cell)
                    : runs_down   ? U'#'
                                  : U'=');
    }
}

void TextGrid::draw_diagonal(Canvas& canvas, const BoardLine& line) const {
    Spot top = spot_of(line.from);
    Spot bottom = spot_of(line.to);
    if (top.y > bottom.y) std::swap(top, bottom);
    for (int y = top.y + 1; y < bottom.y; ++y)
        write_over(canvas, {top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y), y},
                   bottom.x > top.x ? glyphs_.falling : glyphs_.rising,
                   line.stroke == Stroke::railway ? Foreground::railway : Foreground::line);
}

void TextGrid::draw_sites(Canvas& canvas) const {
    // A grid of ASCII this fine would be all plus signs.
    const bool is_dotted = is_compact() && !glyphs_.has_blocks && geometry_.shape != PieceShape::tile;
    if (!is_dotted) draw_lines(canvas);
    for (int y = 0; y < geometry_.points.height; ++y)
        for (int x = 0; x < geometry_.points.width; ++x) {
            const Site site = geometry_.site({x, y});
            const Spot spot = spot_of(Point{x, y});
            const int column = flipped_ ? geometry_.points.width - 1 - x : x;
            if (is_dotted && site != Site::none)
                write_over(canvas, spot, site == Site::star ? U'+' : U'.', Foreground::line);
            else if (site == Site::star)
                write_over(canvas, spot, glyphs_.star, Foreground::line);
            else if (site == Site::start)
                write_over(canvas, spot,
                           glyphs_.starts[column == 0                           ? 0
                                          : column + 1 < geometry_.points.width ? 1
                                                                                : 2],
                           Foreground::line);
        }
}

void TextGrid::draw_coordinates(Canvas& canvas) const {
    const Size size = canvas.size();
    // With no row to spare, the files are named beside the lines that leave the outermost points.
    const int inset = scale_.margin.y < 1 ? 1 : 0;
    for (int x = 0; x < geometry_.points.width; ++x) {
        const int column = spot_of(Point{x, 0}).x + inset;
        // Labels that would touch take turns between the two edges.
        const bool takes_turns =
            width_of(geometry_.near_files[x]) >= room_at(x) && !scale_.steps_across.empty();
        if (!takes_turns || x % 2 == 0)
            write_over(canvas, {column, flipped_ ? size.height - 1 - inset : inset}, geometry_.far_files[x],
                       Foreground::label);
        if (!takes_turns || x % 2 == 1)
            write_over(canvas, {column, flipped_ ? inset : size.height - 1 - inset}, geometry_.near_files[x],
                       Foreground::label);
    }
    int widest = 0;
    for (const std::string& rank : geometry_.ranks) widest = std::max(widest, width_of(rank));
    for (int y = 0; y < std::ssize(geometry_.ranks); ++y) {
        const std::string& rank = geometry_.ranks[y];
        const int row = spot_of(Point{0, y}).y;
        const int indent = geometry_.shape == PieceShape::stone ? rank_width : widest;
        write_over(canvas, {(scale_.steps_across.empty() ? 1 : 0) + indent - width_of(rank), row}, rank,
                   Foreground::label);
        if (geometry_.has_ranks_on_right && !is_cropped())
            write_over(canvas, {size.width - 1 - indent, row}, rank, Foreground::label);
    }
}

Canvas TextGrid::empty_board() const {
    Canvas canvas(size(), {Foreground::line, geometry_.surface});
    draw_sites(canvas);
    for (const Caption& caption : geometry_.captions) {
        const Place centre = geometry_.place_for(caption, flipped_);
        Style style{Foreground::label, geometry_.surface};
        if (caption.army) style.block = tile_colours[*caption.army];
        canvas.write(spot_of(centre) - Spot{(width_of(caption.text) - 1) / 2, 0}, caption.text, style);
    }
    draw_coordinates(canvas);
    return canvas;
}

}  // namespace qiguan::tui
