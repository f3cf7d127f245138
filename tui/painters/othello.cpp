// The Othello board: discs in the squares of a grid, on felt.
#include <array>

#include "tui/painters/marks.h"
#include "tui/painters/painter.h"

namespace qiguan::tui {
namespace {

// From one grid line to the next, largest first.
constexpr std::array<Size, 5> square_pitches{{{14, 6}, {12, 5}, {10, 4}, {7, 3}, {4, 2}}};
// The grid leaves room for the row numbers and the column letters, and a rim of felt.
constexpr Spot grid_corner{3, 1};

Size felt_size(const Scene& scene, Size pitch) {
    return {grid_corner.x + scene.width * pitch.width + 2, grid_corner.y + scene.height * pitch.height + 1};
}

Size pitch_for(const Scene& scene, Size room) {
    for (const Size pitch : square_pitches)
        if (room.holds(felt_size(scene, pitch))) return pitch;
    return square_pitches.back();
}

// Whether the middle of one dot of a raster lies in the round shape that fills it.
bool in_round(Spot dot, Size raster) {
    const double across = (2.0 * dot.x + 1) / raster.width - 1;
    const double down = (2.0 * dot.y + 1) / raster.height - 1;
    return across * across + down * down <= 1;
}

class OthelloPainter {
public:
    OthelloPainter(const Scene& scene, const BoardView& view)
        : scene_(scene),
          view_(view),
          pitch_(pitch_for(scene, view.room)),
          canvas_(felt_size(scene, pitch_), {.paper = Paper::felt}) {}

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
            canvas_.write(grid_corner + Spot{0, y}, row, {Ink::line, Paper::felt});
        }
        // A square's name is its column and its row, so the diagonal has them all.
        const auto& cursor = view_.overlay.cursor;
        const auto lit = [](bool on) { return Style{on ? Ink::cursor : Ink::label, Paper::felt, on}; };
        for (int line = 0; line < scene_.width; ++line) {
            const std::string& name = scene_.at({line, line}).name;
            const Spot centre = centre_of(inside_of({line, line}));
            canvas_.write({centre.x, 0}, name.substr(0, 1), lit(cursor && cursor->x == line));
            canvas_.write({1, centre.y}, name.substr(1), lit(cursor && cursor->y == line));
        }
    }

    std::optional<Brackets> marks_of(Point point) const {
        const auto shared = brackets_at(scene_, view_.overlay, point);
        const Cell& cell = scene_.at(point);
        if (cell.path && !cell.last_to) return Brackets{"~", "~", Ink::target, {}};
        if (!shared && cell.changed) return Brackets{".", ".", Ink::last_move, {}};
        return shared;
    }

    void paint_square(Point point) {
        const Box box = inside_of(point);
        const Spot centre = centre_of(box);
        const auto marks = marks_of(point);
        const Paper paper = marks && marks->paper ? *marks->paper : Paper::felt;
        canvas_.fill(box, {.paper = paper});

        const auto& disc = scene_.at(point).piece;
        std::string_view text = disc ? "" : label_at(view_.overlay, point);
        if (!disc && text.empty() && is_target(view_.overlay, point)) text = "*";
        if (disc && disc->army) paint_disc({box.x + 1, box.y, box.width - 2, box.height}, *disc->army, paper);
        const Ink text_ink = paper == Paper::felt ? Ink::target : marks->ink;
        canvas_.write({centre.x - width_of(text) / 2, centre.y}, text, {text_ink, paper});
        if (!marks) return;

        // A score fills a small square, and pushes the brackets out onto the grid.
        const int outwards = width_of(text) > box.width - 2 ? 1 : 0;
        const Style style{marks->ink, paper, true};
        for (int y = centre.y; y <= box.y + box.height / 2; ++y) {
            canvas_.write({box.x - outwards, y}, marks->left, style);
            canvas_.write({box.right() - 1 + outwards, y}, marks->right, style);
        }
    }

    void paint_disc(Box box, Seat army, Paper behind) {
        const Look& look = view_.look;
        const Style on_board{stone_ink(army), behind, !look.round_stones && army == Seat::second};
        const Style solid{stone_ink(other(army)),
                          army == Seat::first ? Paper::black_stone : Paper::white_stone};
        const bool plain = box.height == 1 || look.colours == 0;
        // Half blocks are as wide as the round stones, and give two dots to a cell.
        const bool halves = look.round_stones && !plain;
        const Size raster{box.width, 2 * box.height};
        for (int y = 0; y < box.height; ++y)
            for (int x = 0; x < box.width; ++x) {
                const Spot spot = box.corner() + Spot{x, y};
                const bool upper = in_round({x, 2 * y}, raster);
                const bool lower = in_round({x, 2 * y + 1}, raster);
                if (halves && upper != lower)
                    canvas_.write(spot, upper ? "▀" : "▄", on_board);
                else if (in_round({x, y}, {box.width, box.height}) || (upper && lower))
                    canvas_.write(spot, plain ? stone_glyph(army, look) : " ", plain ? on_board : solid);
            }
    }

    static std::vector<Message> legend() {
        return {msg("*  you may play here"), msg("( ) last move   . . it turned"),
                msg("~ ~ this move would turn")};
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
