// The Othello board: discs in the squares of a grid, on felt.
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/game/color.h"
#include "tui/painters/marks.h"
#include "tui/painters/painter.h"

namespace qiguan::tui {
namespace {

// From one grid line to the next, largest first.
constexpr std::array<Size, 5> square_pitches{{{14, 6}, {12, 5}, {10, 4}, {8, 3}, {4, 2}}};
// The grid leaves room for the row numbers and the column letters, and a rim of felt.
constexpr Spot grid_corner{3, 1};

Size felt_size(const Scene& scene, Size pitch) {
    return {grid_corner.x + scene.width * pitch.width + 2, grid_corner.y + scene.height * pitch.height + 1};
}

// Blocks that rise by eighths. Terminals draw them as wide as they draw the round stones.
constexpr std::array<std::string_view, 8> rising_blocks{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"};
constexpr int whole_cell = 8;

// How many eighths of a cell's height are covered by the disc that fills a box of this size.
int eighths_covered(Spot cell, Size disc) {
    const double across = (2.0 * cell.x + 1) / disc.width - 1;
    const double reach = std::sqrt(1 - across * across) * disc.height / 2;
    const double inner_edge = std::abs(cell.y + 0.5 - disc.height / 2.0) - 0.5;
    const auto eighths = static_cast<int>(std::lround((reach - inner_edge) * whole_cell));
    // Many fonts leave a hairline under a block, so a nearly full cell looks better full.
    return eighths >= whole_cell - 1 ? whole_cell : std::max(eighths, 0);
}

class OthelloPainter {
public:
    OthelloPainter(const Scene& scene, const BoardView& view) : scene_(scene), view_(view) {
        choose_scale(pitch_, square_pitches, [&] { return view.room.holds(felt_size(scene, pitch_)); });
        canvas_ = Canvas(felt_size(scene, pitch_), {.background = Background::felt});
    }

    Picture paint() && {
        paint_grid();
        std::vector<Spot> centres;
        for (int index = 0; index < std::ssize(scene_.cells); ++index) {
            paint_square(scene_.point(index));
            centres.push_back(centre_of(inside_of(scene_.point(index))));
        }
        return {std::move(canvas_), std::move(centres), legend()};
    }

private:
    Box inside_of(Point point) const {
        const Point seen = as_seen(scene_, point, view_.flipped);
        return {grid_corner.x + seen.x * pitch_.width + 1, grid_corner.y + seen.y * pitch_.height + 1,
                pitch_.width - 1, pitch_.height - 1};
    }

    static Spot centre_of(Box box) { return {box.x + (box.width - 1) / 2, box.y + (box.height - 1) / 2}; }

    void paint_grid() {
        for (int y = 0; y <= scene_.height * pitch_.height; ++y) {
            const std::string_view strokes = y % pitch_.height == 0 ? "+-" : "| ";
            std::string row;
            for (int x = 0; x <= scene_.width * pitch_.width; ++x)
                row += strokes[x % pitch_.width == 0 ? 0 : 1];
            canvas_.write(grid_corner + Spot{0, y}, row, {Foreground::line, Background::felt});
        }
        // A square's name is its column and its row, so the diagonal has them all.
        const Style label{Foreground::label, Background::felt};
        for (int line = 0; line < scene_.width; ++line) {
            const std::string& name = scene_.at({line, line}).name;
            const Spot centre = centre_of(inside_of({line, line}));
            canvas_.write({centre.x, 0}, name.substr(0, 1), label);
            canvas_.write({1, centre.y}, name.substr(1), label);
        }
    }

    std::optional<Brackets> marks_of(Point point) const {
        const auto shared = brackets_at(scene_, view_.overlay, point);
        const Cell& cell = scene_.at(point);
        if (cell.path && !cell.last_to) return Brackets{"~", "~", Foreground::target, {}};
        if (!shared && cell.changed) return Brackets{".", ".", Foreground::last_move, {}};
        return shared;
    }

    void paint_square(Point point) {
        const Box box = inside_of(point);
        const Spot centre = centre_of(box);
        const auto marks = marks_of(point);
        // Beside a large disc, brackets alone would be overlooked.
        const Background ground =
            box.height > 1 && scene_.at(point).last_to ? Background::last_move : Background::felt;
        const Background background = marks ? marks->background.value_or(ground) : ground;
        const auto& disc = scene_.at(point).piece;
        const Foreground text_colour =
            background == Background::felt ? Foreground::target : marks->foreground;
        // The spaces take the colour of the text between them, so that a square is sent in one style.
        canvas_.fill(box, {disc && disc->army ? stone_foreground(*disc->army) : text_colour, background});

        std::string_view text = disc ? "" : label_at(view_.overlay, point);
        if (!disc && text.empty() && is_target(view_.overlay, point)) text = "*";
        if (disc && disc->army)
            paint_disc({box.x + 1, box.y, box.width - 2, box.height}, *disc->army, background);
        canvas_.write({centre.x - width_of(text) / 2, centre.y}, text, {text_colour, background});
        if (const std::string_view label = disc ? label_at(view_.overlay, point) : ""; !label.empty())
            canvas_.write({centre.x + 1, centre.y}, label, label_style);
        if (!marks) return;

        // A score fills a small square, and pushes the brackets out onto the grid.
        const int outwards = width_of(text) > box.width - 2 ? 1 : 0;
        const Style style{marks->foreground, background, view_.display.colours == 0};
        for (int y = centre.y; y <= box.y + box.height / 2; ++y) {
            canvas_.write({box.x - outwards, y}, marks->left, style);
            canvas_.write({box.right() - 1 + outwards, y}, marks->right, style);
        }
    }

    void paint_disc(Box box, Seat army, Background behind) {
        const DisplayOptions& display = view_.display;
        const Style on_board{stone_foreground(army), behind, !display.round_stones && army == Seat::second};
        const Style solid{stone_foreground(seat_of(other(color_of(army)))), stone_background(army)};
        const bool plain = box.height == 1 || display.colours == 0;
        for (int y = 0; y < box.height; ++y)
            for (int x = 0; x < box.width; ++x) {
                const Spot spot = box.corner() + Spot{x, y};
                const int eighths = eighths_covered({x, y}, {box.width, box.height});
                if (plain || !display.round_stones || eighths == whole_cell) {
                    if (2 * eighths > whole_cell)
                        canvas_.write(spot, plain ? stone_glyph(army, display) : " ",
                                      plain ? on_board : solid);
                } else if (eighths > 0) {
                    // No blocks hang from the top, so the lower rim is the felt's block, reversed.
                    Style rim = on_board;
                    rim.reverse = 2 * y >= box.height;
                    canvas_.write(spot, rising_blocks[rim.reverse ? whole_cell - eighths : eighths], rim);
                }
            }
    }

    std::vector<Message> legend() const {
        std::vector<Message> lines{msg("*  you may play here"), msg("( ) last move   . . it turned")};
        if (!view_.display.round_stones || view_.display.colours == 0)
            lines.push_back(msg("{0} Black   {1} White", stone_glyph(Seat::first, view_.display),
                                stone_glyph(Seat::second, view_.display)));
        if (std::ranges::any_of(scene_.cells, &Cell::path)) lines.push_back(msg("~ ~ this move would turn"));
        return lines;
    }

    const Scene& scene_;
    const BoardView& view_;
    Size pitch_;
    Canvas canvas_;
};

}  // namespace

Picture paint_othello(const Scene& scene, const BoardView& view) {
    return OthelloPainter(scene, view).paint();
}

}  // namespace qiguan::tui
