// The Go board: a dot for each point where room is short, and else a grid with stones as large as fit.
#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "tui/painters/marks.h"

namespace qiguan::tui {
namespace {

// Three rows. # is the stone's own colour, and spaces let the board show.
using StoneArt = std::array<std::u32string_view, 3>;

struct GoScale {
    Size step;  // from one point to the next
    // Empty where a stone is one character. Half blocks are safe wherever round stones are.
    StoneArt rounded;
    StoneArt outlined;

    int reach() const { return static_cast<int>(rounded[1].size()) / 2; }
    int rim() const { return rounded[0].empty() ? 0 : 1; }
};

constexpr std::array<GoScale, 4> go_scales{{
    {{8, 4}, {U"▄#####▄", U"#######", U"▀#####▀"}, {U" .---. ", U"|#####|", U" '---' "}},
    {{6, 3}, {U" ▄▄▄ ", U"#####", U" ▀▀▀ "}, {U".---.", U"|###|", U"'---'"}},
    {{4, 2}},
    {{2, 1}},
}};

class GoPainter {
public:
    GoPainter(const Scene& scene, const BoardView& view)
        : scene_(scene), view_(view), display_(view.display) {
        display_.round_stones &= display_.unicode;
        choose_scale(scale_, go_scales, [&] { return view.room.holds(size()); });
    }

    Picture paint() {
        Picture picture;
        canvas_ = Canvas(size(), {.foreground = Foreground::line, .background = Background::wood});
        if (!is_compact()) draw_grid();
        draw_coordinates();
        for (int index = 0; index < std::ssize(scene_.cells); ++index) {
            picture.centres.push_back(spot_of(scene_.point(index)));
            draw_point(scene_.point(index));
        }
        // Neighbours share the gap between them, so the more important bracket comes later.
        for (const std::string_view left : {"!", "(", "{", "<", "["})
            for (int index = 0; index < std::ssize(scene_.cells); ++index)
                draw_brackets(scene_.point(index), left);
        for (const auto& [point, label] : view_.overlay.labels) {
            Style style = label_style;
            if (view_.overlay.cursor == point) style.background = Background::cursor;
            // A stone must stay in sight, unless colour tells whose it is.
            const Cell& cell = scene_.at(point);
            const bool covers_stone = cell.piece && display_.colours > 0;
            if (covers_stone) {
                const bool is_black = cell.piece->army == Seat::first;
                style = {is_black ? Foreground::white_stone : Foreground::black_stone,
                         stone_background(is_black ? Seat::first : Seat::second), true};
            }
            const int offset = cell.piece && !covers_stone ? 1 : -(width_of(label) - 1) / 2;
            canvas_.write(spot_of(point) + Spot{offset, 0}, label, style);
        }
        picture.canvas = std::move(canvas_);
        picture.legend = legend();
        return picture;
    }

private:
    static constexpr int number_width = 2;

    bool is_compact() const { return scale_.step.height == 1; }
    Spot margin() const {
        return {number_width + (is_compact() ? 2 : 3) + std::max(scale_.reach() - 1, 0), 1 + scale_.rim()};
    }

    Spot spot_of(Point point) const {
        const Point seen = as_seen(scene_, point, view_.flipped);
        return margin() + Spot{seen.x * scale_.step.width, seen.y * scale_.step.height};
    }

    Size grid_size() const {
        return {(scene_.width - 1) * scale_.step.width + 1, (scene_.height - 1) * scale_.step.height + 1};
    }

    // The largest board has no room for numbers on its right when it is compact.
    bool has_right_numbers() const {
        constexpr int narrowest_room = 44;
        return !is_compact() || grid_size().width + 2 * margin().x <= narrowest_room;
    }

    Size size() const {
        return {grid_size().width + margin().x + (has_right_numbers() ? margin().x : 2),
                grid_size().height + 2 * margin().y};
    }

    bool is_star(Point point) const {
        const int near = scene_.width < 12 ? 2 : 3;
        const auto in_corner = [&](int line) { return line == near || line == scene_.width - 1 - near; };
        const auto in_middle = [&](int line) { return 2 * line == scene_.width - 1; };
        if (in_middle(point.x) && in_middle(point.y)) return true;
        if (scene_.width < 7) return false;
        if (in_corner(point.x) && in_corner(point.y)) return true;
        return scene_.width > 13 && (in_corner(point.x) || in_corner(point.y)) &&
               (in_middle(point.x) || in_middle(point.y));
    }

    void draw_grid() {
        const Style style{.foreground = Foreground::line, .background = Background::wood};
        for (int line = 0; line < scene_.width; ++line)
            canvas_.fill({spot_of({line, 0}).x, margin().y, 1, grid_size().height}, style, '|');
        for (int line = 0; line < scene_.height; ++line)
            canvas_.fill({margin().x, spot_of({0, line}).y, grid_size().width, 1}, style, '-');
    }

    void draw_coordinates() {
        const Style style{.foreground = Foreground::label, .background = Background::wood};
        for (int x = 0; x < scene_.width; ++x)
            for (const int y : {0, size().height - 1})
                canvas_.write({spot_of({x, 0}).x, y}, scene_.at({x, 0}).name.substr(0, 1), style);
        for (int y = 0; y < scene_.height; ++y) {
            const std::string number = scene_.at({0, y}).name.substr(1);
            const int right = 2 * margin().x + grid_size().width - 1 - number_width;
            canvas_.write({1 + number_width - width_of(number), spot_of({0, y}).y}, number, style);
            if (has_right_numbers()) canvas_.write({right, spot_of({0, y}).y}, number, style);
        }
    }

    static Background ground_of(const Cell& cell) {
        if (!cell.territory) return Background::wood;
        return cell.territory == Seat::first ? Background::black_area : Background::white_area;
    }

    bool has_large_stone(const Cell& cell) const { return cell.piece && !cell.dead && scale_.rim() > 0; }

    void draw_point(Point point) {
        const Cell& cell = scene_.at(point);
        const Spot spot = spot_of(point);
        const int reach = is_compact() ? 0 : 1;
        // In the compact board the shade also covers the gap between two points of one area.
        const bool joined = is_compact() && scene_.contains({point.x + 1, point.y}) && !view_.flipped &&
                            scene_.at({point.x + 1, point.y}).territory == cell.territory;
        canvas_.shade({spot.x - reach, spot.y, 1 + 2 * reach + (joined ? 1 : 0), 1}, ground_of(cell));
        if (has_large_stone(cell)) return draw_large_stone(spot, cell.piece->army.value_or(Seat::first));
        if (!cell.piece) return draw_bare_point(point);

        const Seat army = cell.piece->army.value_or(Seat::first);
        const Style style{.foreground = stone_foreground(army),
                          .background = ground_of(cell),
                          .bold = !display_.round_stones};
        canvas_.fill({spot.x - reach, spot.y, 1 + 2 * reach, 1}, style);
        canvas_.write(spot, cell.dead ? to_lower(cell.piece->letters) : stone_glyph(army, display_), style);
    }

    void draw_bare_point(Point point) {
        const Cell& cell = scene_.at(point);
        Style style{.foreground = Foreground::line, .background = ground_of(cell)};
        std::string_view glyph = is_compact() ? "." : "+";
        if (is_star(point)) {
            glyph = is_compact() ? "+" : "#";
            style.foreground = Foreground::label;
            // Giving the gaps the same colour saves escape sequences when the cursor leaves the point.
            if (is_compact() && !cell.territory)
                canvas_.fill({spot_of(point).x - 1, spot_of(point).y, 3, 1}, style);
        }
        if (cell.changed) style.foreground = Foreground::danger;
        if (cell.territory) {
            style.foreground = stone_foreground(*cell.territory);
            if (display_.colours == 0) glyph = cell.territory == Seat::first ? "b" : "w";
            if (display_.colours > 0 && cell.territory == Seat::second) style.foreground = Foreground::line;
        }
        if (is_target(view_.overlay, point)) {
            glyph = "*";
            style.foreground = Foreground::target;
        }
        canvas_.write(spot_of(point), glyph, style);
    }

    void draw_large_stone(Spot centre, Seat army) {
        const bool rounded = display_.round_stones && display_.colours > 0;
        const StoneArt& art = rounded ? scale_.rounded : scale_.outlined;
        const Style solid{.foreground = Foreground::plain, .background = stone_background(army)};
        const char filling = rounded || army == Seat::second ? ' ' : 'X';
        for (int row = 0; row < std::ssize(art); ++row) {
            for (int column = 0; column < std::ssize(art[row]); ++column) {
                const Spot spot = centre + Spot{column - scale_.reach(), row - 1};
                if (art[row][column] == U'#')
                    canvas_.fill({spot.x, spot.y, 1, 1}, solid, filling);
                else
                    canvas_.write(spot, to_utf8(art[row].substr(column, 1)),
                                  {.foreground = stone_foreground(army), .background = Background::wood});
            }
        }
        if (!rounded) canvas_.write(centre, army == Seat::first ? "X" : "O", solid);
    }

    // Draws the point's brackets only if they are the kind that begins with `left`.
    void draw_brackets(Point point, std::string_view left) {
        const auto brackets = brackets_at(scene_, view_.overlay, point);
        if (!brackets || brackets->left != left) return;
        const Cell& cell = scene_.at(point);
        const Spot spot = spot_of(point);
        Style style{.foreground = brackets->foreground,
                    .background = brackets->background.value_or(ground_of(cell)),
                    .bold = true};
        if (has_large_stone(cell) && !brackets->background)
            style.background = stone_background(cell.piece->army.value_or(Seat::first));
        else if (!has_large_stone(cell) && brackets->background)
            canvas_.shade({spot.x, spot.y, 1, 1}, style.background);
        canvas_.write(spot - Spot{1, 0}, brackets->left, style);
        canvas_.write(spot + Spot{1, 0}, brackets->right, style);
    }

    std::vector<Message> legend() const {
        std::vector<Message> lines;
        if (std::ranges::any_of(scene_.cells, &Cell::dead)) lines.push_back(msg("x o  dead stones"));
        if (display_.colours == 0 &&
            std::ranges::any_of(scene_.cells, [](const Cell& cell) { return cell.territory.has_value(); }))
            lines.push_back(msg("b w  Black's and White's points"));
        if (std::ranges::any_of(scene_.cells, &Cell::danger))
            lines.push_back(msg("! !  in atari: one liberty left"));
        if (display_.colours == 0 || !display_.round_stones)
            lines.push_back(msg("go|{0} Black   {1} White", stone_glyph(Seat::first, display_),
                                stone_glyph(Seat::second, display_)));
        return lines;
    }

    const Scene& scene_;
    const BoardView& view_;
    DisplayOptions display_;
    GoScale scale_{};
    Canvas canvas_;
};

}  // namespace

Picture paint_go(const Scene& scene, const BoardView& view) {
    return GoPainter(scene, view).paint();
}

}  // namespace qiguan::tui
