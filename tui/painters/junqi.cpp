// The Junqi board: tiles on a map of roads and railways. Brackets show the terrain, so the marks stand
// outside them, and the cursor is > <.
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tui/painters/marks.h"

namespace qiguan::tui {
namespace {

struct JunqiScale {
    Size step;       // from one point to the next
    Size tile;       // brackets included
    int middle_gap;  // extra rows between the two halves
    int border;      // rows above and below the board; with any, the file letters stand there
};

constexpr std::array<JunqiScale, 6> junqi_scales{{{{16, 4}, {10, 3}, 2, 1},
                                                  {{14, 4}, {8, 3}, 0, 1},
                                                  {{12, 3}, {8, 1}, 1, 1},
                                                  {{10, 2}, {6, 1}, 2, 1},
                                                  {{10, 2}, {6, 1}, 0, 0},
                                                  {{8, 2}, {6, 1}, 0, 0}}};

// The map looks the same from both ends. o is a post, C a camp and H a headquarters.
constexpr std::array<std::string_view, 12> junqi_terrain{"oHoHo", "ooooo", "oCoCo", "ooCoo",
                                                         "oCoCo", "ooooo", "ooooo", "oCoCo",
                                                         "ooCoo", "oCoCo", "ooooo", "oHoHo"};

class JunqiPainter {
public:
    JunqiPainter(const Scene& scene, const BoardView& view)
        : scene_(scene),
          view_(view),
          hanzi_(view.display.unicode && view.display.hanzi && view.display.hanzi_words) {
        choose_scale(scale_, junqi_scales, [&] { return view.room.holds(size()); });
    }

    Picture paint() {
        Picture picture;
        canvas_ = Canvas(size(), on_field(Foreground::line));
        for (int index = 0; index < std::ssize(scene_.cells); ++index) draw_links(scene_.point(index));
        draw_mountains();
        draw_coordinates();
        for (int index = 0; index < std::ssize(scene_.cells); ++index) {
            picture.centres.push_back(centre_of(seen(scene_.point(index))));
            draw_point(scene_.point(index));
        }
        for (const auto& [point, label] : view_.overlay.labels) draw_label(point, label);
        picture.canvas = std::move(canvas_);
        picture.legend = legend();
        return picture;
    }

private:
    static constexpr int far_front = 5;  // the last row before the mountains
    static constexpr int last_row = 11;
    static constexpr int last_column = 4;
    static constexpr int left_margin = 4;

    static Style on_field(Foreground foreground, bool bold = false) {
        return {.foreground = foreground, .background = Background::field, .bold = bold};
    }
    static char terrain_at(Point seen) { return junqi_terrain[seen.y][seen.x]; }
    static bool is_rail_row(int row) {
        return row == 1 || row == far_front || row == far_front + 1 || row == last_row - 1;
    }
    static bool has_rail_below(Point seen) {
        const bool on_edge = seen.x == 0 || seen.x == last_column;
        return on_edge ? seen.y > 0 && seen.y < last_row - 1 : seen.y == far_front;
    }

    Point seen(Point point) const { return as_seen(scene_, point, view_.flipped); }
    // A tile is an even number of cells wide, and this is the left one of the middle two.
    Spot centre_of(Point seen) const {
        return {left_margin + seen.x * scale_.step.width + scale_.tile.width / 2 - 1,
                scale_.border + seen.y * scale_.step.height + scale_.tile.height / 2 +
                    (seen.y > far_front ? scale_.middle_gap : 0)};
    }
    Box tile_at(Point seen) const {
        const Spot corner = centre_of(seen) - Spot{scale_.tile.width / 2 - 1, scale_.tile.height / 2};
        return {corner.x, corner.y, scale_.tile.width, scale_.tile.height};
    }
    Size size() const {
        const Box last = tile_at({last_column, last_row});
        return {last.right() + 2, last.bottom() + scale_.border};
    }

    // Draws the roads and railways right and down from a point, and all four diagonals of a camp.
    void draw_links(Point seen) {
        const Spot centre = centre_of(seen);
        const Style road = on_field(Foreground::line);
        const Style rail = on_field(Foreground::railway, true);
        if (seen.x < last_column)
            canvas_.fill({centre.x, centre.y, scale_.step.width + 1, 1}, is_rail_row(seen.y) ? rail : road,
                         is_rail_row(seen.y) ? '=' : '-');
        if (seen.y < last_row && (seen.y != far_front || seen.x % 2 == 0)) {
            const int rows = centre_of({seen.x, seen.y + 1}).y - centre.y - 1;
            canvas_.fill({centre.x, centre.y + 1, has_rail_below(seen) ? 2 : 1, rows},
                         has_rail_below(seen) ? rail : road, '|');
        }
        if (terrain_at(seen) != 'C') return;
        for (const int right : {-1, 1})
            for (const int down : {-1, 1})
                for (int row = 1; row < scale_.step.height; ++row)
                    canvas_.write(
                        centre + Spot{right * row * scale_.step.width / scale_.step.height, down * row},
                        right == down ? "\\" : "/", road);
    }

    void draw_mountains() {
        for (const int column : {1, 3}) {
            const Spot spot{centre_of({column, 0}).x, mountain_row()};
            const bool is_named = scale_.middle_gap > 0 && hanzi_;
            const std::string_view mountains = is_named ? "^ 山界 ^" : scale_.border > 0 ? "^^^^^^" : "^^^";
            canvas_.write(spot - Spot{(width_of(mountains) - 1) / 2 - (scale_.border > 0 ? 0 : 1), 0},
                          mountains, on_field(Foreground::line));
        }
    }

    int mountain_row() const { return (centre_of({0, far_front}).y + centre_of({0, far_front + 1}).y) / 2; }

    void draw_coordinates() {
        const Style style = on_field(Foreground::label);
        for (int row = 0; row <= last_row; ++row) {
            const std::string rank = scene_.at(seen({0, row})).name.substr(1);
            canvas_.write({left_margin - 1 - width_of(rank), centre_of({0, row}).y}, rank, style);
        }
        for (int column = 0; column <= last_column; ++column) {
            const std::string file = scene_.at(seen({column, 0})).name.substr(0, 1);
            const int x = centre_of({column, 0}).x;
            if (scale_.border == 0)
                canvas_.write({x - 2, mountain_row()}, file, style);
            else
                for (const int y : {0, canvas_.size().height - 1}) canvas_.write({x, y}, file, style);
        }
    }

    void draw_point(Point point) {
        const Cell& cell = scene_.at(point);
        const Box tile = tile_at(seen(point));
        const Spot centre = centre_of(seen(point));
        const char terrain = terrain_at(seen(point));
        const bool is_bare = !cell.piece && terrain == 'o';
        const bool on_rail = is_rail_row(seen(point).y) || has_rail_below(seen(point));
        if (is_bare)
            canvas_.write(centre, on_rail ? "++" : "+",
                          on_field(on_rail ? Foreground::railway : Foreground::line, on_rail));
        else
            draw_tile(tile, terrain, cell.piece);

        if (!cell.piece && is_target(view_.overlay, point))
            canvas_.write(centre, "**",
                          {.foreground = Foreground::target,
                           .background = cell.path ? Background::cursor : Background::picked,
                           .bold = true});
        else if (!cell.piece && cell.path)
            canvas_.write(centre, "oo", on_field(Foreground::last_move, true));
        const int bare_width = on_rail || is_target(view_.overlay, point) ? 2 : 1;
        draw_marks(point, is_bare ? Box{centre.x, centre.y, bare_width, 1} : tile, cell.piece.has_value());
    }

    void draw_tile(Box tile, char terrain, const std::optional<Piece>& piece) {
        const std::string_view brackets = terrain == 'C' ? "()" : terrain == 'H' ? "{}" : "[]";
        const Style style = piece ? style_of(*piece) : on_field(Foreground::line);
        canvas_.fill(tile, style);
        const int middle = tile.y + tile.height / 2;
        // A tall tile needs an outline wherever no colour gives it a shape.
        if (tile.height > 1 && (!piece || view_.display.colours == 0)) {
            const std::string edge(tile.width - 2, terrain == 'H' ? '~' : '-');
            canvas_.write(tile.corner(), "." + edge + ".", style);
            canvas_.write({tile.x, tile.bottom() - 1}, "'" + edge + "'", style);
        }
        // With colour, a tile on a plain post needs no brackets, which makes the camps stand out.
        if (terrain != 'o' || view_.display.colours == 0) {
            canvas_.write({tile.x, middle}, brackets.substr(0, 1), style);
            canvas_.write({tile.right() - 1, middle}, brackets.substr(1), style);
        }
        if (!piece) return;
        const std::string face = face_of(*piece);
        Style foreground = style;
        foreground.bold = !piece->letters.empty() && !piece->guessed;
        foreground.underline = piece->exposed;
        if (piece->guessed) foreground.foreground = Foreground::accent;
        if (piece->letters.empty()) foreground.foreground = Foreground::faint;
        canvas_.write({tile.x + (tile.width - width_of(face)) / 2, middle}, face, foreground);
        // Where there is room, a player who reads no Chinese gets the English name too.
        if (hanzi_ && !view_.display.chinese && tile.height > 1 && !piece->letters.empty())
            canvas_.write({tile.x + (tile.width - width_of(piece->letters)) / 2, middle + 1}, piece->letters,
                          style);
    }

    Style style_of(const Piece& piece) const {
        if (!piece.army) return {.foreground = Foreground::on_tile, .background = Background::face_down};
        const bool is_far = (piece.army == Seat::second) != view_.flipped;
        return {.foreground = Foreground::on_tile,
                .background = piece.army == Seat::first ? Background::red_tile : Background::blue_tile,
                .reverse = view_.display.colours == 0 && is_far && !piece.letters.empty() && !piece.guessed};
    }

    std::string face_of(const Piece& piece) const {
        if (piece.letters.empty()) return piece.army ? "??" : "##";
        const std::string& name = hanzi_ ? piece.hanzi : piece.letters;
        return piece.guessed ? name + "?" : name;
    }

    void draw_marks(Point point, Box around, bool has_piece) {
        auto marks = brackets_at(scene_, view_.overlay, point);
        if (!marks) return;
        if (marks->left == "[") marks = {">", "<", marks->foreground, marks->background};
        const bool is_capture = has_piece && is_target(view_.overlay, point);
        const Background background =
            marks->background.value_or(is_capture ? Background::picked : Background::last_move);
        const Style style{.foreground = marks->foreground, .background = background, .bold = true};
        const int middle = around.y + around.height / 2;
        for (const int x : {around.x - 1, around.right()}) {
            canvas_.fill({x, around.y, 1, around.height}, style);
            canvas_.write({x, middle}, x < around.x ? marks->left : marks->right, style);
        }
        if (!has_piece) canvas_.shade(around, background);
    }

    // On its point if that is bare, and else beside it, towards the front.
    void draw_label(Point point, const std::string& label) {
        const Point at = seen(point);
        const int towards_front = (at.y <= far_front ? 1 : -1) * (1 + scale_.tile.height / 2);
        const Spot offset =
            scene_.at(point).piece ? Spot{2, towards_front} : Spot{1 - (width_of(label) + 1) / 2, 0};
        canvas_.write(centre_of(at) + offset, label, label_style);
    }

    std::vector<Message> legend() const {
        std::vector<Message> lines;
        if (hanzi_ && !view_.display.chinese)
            lines = {Message::verbatim("司9 军8 师7 旅6 团5 营4 连3 排2"),
                     msg("{0} engineer  {1} mine", "工兵1", "地雷"),
                     msg("{0} bomb  {1} flag", "炸弹", "军旗")};
        lines.insert(lines.end(),
                     {msg("== || railway   -- | / \\ road"), msg("( ) camp   { } HQ   ^^^ no way")});
        return lines;
    }

    const Scene& scene_;
    const BoardView& view_;
    bool hanzi_;
    JunqiScale scale_{};
    Canvas canvas_;
};

}  // namespace

Picture paint_junqi(const Scene& scene, const BoardView& view) {
    return JunqiPainter(scene, view).paint();
}

}  // namespace qiguan::tui
