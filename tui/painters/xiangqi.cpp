// The Xiangqi board: pieces stand on the crossings of an ASCII grid, with a river and two palaces.
#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/game/color.h"
#include "tui/painters/marks.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

struct XiangqiScale {
    Size step;    // from one point to the next
    int padding;  // how far a disc reaches beyond its character, each way
    int rim;      // the same, up and down
};

constexpr std::array<XiangqiScale, 4> xiangqi_scales{
    {{{10, 5}, 2, 1}, {{8, 4}, 2, 1}, {{6, 3}, 1, 0}, {{4, 2}, 0, 0}}};

class XiangqiPainter {
public:
    XiangqiPainter(const Scene& scene, const BoardView& view)
        : scene_(scene), view_(view), hanzi_(view.display.unicode && view.display.hanzi) {
        choose_scale(scale_, xiangqi_scales, [&] { return view.room.holds(size()); });
    }

    Picture paint() {
        Picture picture;
        canvas_ = Canvas(size(), on_wood(Foreground::line));
        draw_grid();
        draw_river();
        draw_coordinates();
        for (int index = 0; index < std::ssize(scene_.cells); ++index) {
            const Point point = scene_.point(index);
            picture.centres.push_back(spot_of(as_seen(scene_, point, view_.flipped)));
            draw_point(point, picture.centres.back());
        }
        // Last, so that no disc covers them.
        for (const auto& [point, label] : view_.overlay.labels) draw_label(point, label);
        picture.canvas = std::move(canvas_);
        if (!(hanzi_ && view_.display.chinese)) picture.legend = legend();
        return picture;
    }

private:
    static constexpr int river_row = 4;  // the last one above the river
    static constexpr int palace_column = 3;

    static Style on_wood(Foreground foreground, bool bold = false) {
        return {.foreground = foreground, .background = Background::wood, .bold = bold};
    }

    // Of a column and a row of the screen.
    Spot spot_of(Point seen) const {
        return {4 + scale_.padding + seen.x * scale_.step.width,
                1 + scale_.rim + seen.y * scale_.step.height};
    }
    Spot last_spot() const { return spot_of({scene_.width - 1, scene_.height - 1}); }
    Size size() const { return {last_spot().x + scale_.padding + 5, last_spot().y + scale_.rim + 2}; }

    void draw_grid() {
        const Style style = on_wood(Foreground::line);
        const Spot first = spot_of({0, 0});
        const Spot last = last_spot();
        for (int column = 0; column < scene_.width; ++column)
            canvas_.fill({spot_of({column, 0}).x, first.y, 1, last.y - first.y}, style, '|');
        for (int row = 0; row < scene_.height; ++row)
            canvas_.fill({first.x, spot_of({0, row}).y, last.x - first.x, 1}, style, '-');

        const auto [across, down] = scale_.step;
        for (const int top_row : {0, scene_.height - 3}) {
            const Spot corner = spot_of({palace_column, top_row});
            for (int y = 1; y < 2 * down; ++y) {
                if (y == down) continue;
                canvas_.write(corner + Spot{y * across / down, y}, "\\", style);
                canvas_.write(corner + Spot{2 * across - y * across / down, y}, "/", style);
            }
        }
    }

    void draw_river() {
        const Spot bank = spot_of({0, river_row});
        canvas_.fill({bank.x + 1, bank.y + 1, last_spot().x - bank.x - 1, scale_.step.height - 1},
                     on_wood(Foreground::line));
        const auto write_centred = [&](int column, std::string_view text) {
            const int x = spot_of({column, 0}).x + 1 - (width_of(text) + 1) / 2;
            canvas_.write({x, bank.y + scale_.step.height / 2}, text, on_wood(Foreground::label));
        };
        write_centred(2, hanzi_ ? "楚  河" : "~ ~ ~");
        write_centred(6, hanzi_ ? "汉  界" : "~ ~ ~");
        if (!hanzi_) write_centred(4, "~ ~ ~");
    }

    // Chinese notation counts the files from each player's right, and needs no ranks.
    void draw_coordinates() {
        const Style style = on_wood(Foreground::label);
        const bool chinese = view_.display.chinese && view_.display.unicode;
        const int bottom = canvas_.size().height - 1;
        for (int column = 0; column < scene_.width; ++column) {
            const Point point = as_seen(scene_, {column, 0}, view_.flipped);
            const std::string letter = scene_.at(point).name.substr(0, 1);
            const std::string of_red = chinese ? to_utf8({&U"九八七六五四三二一"[point.x], 1}) : letter;
            const std::string of_black = chinese ? to_utf8({&U"１２３４５６７８９"[point.x], 1}) : letter;
            const int x = spot_of({column, 0}).x;
            canvas_.write({x, 0}, view_.flipped ? of_red : of_black, style);
            canvas_.write({x, bottom}, view_.flipped ? of_black : of_red, style);
        }
        for (int row = 0; row < scene_.height && !chinese; ++row)
            canvas_.write({1, spot_of({0, row}).y},
                          scene_.at(as_seen(scene_, {0, row}, view_.flipped)).name.substr(1), style);
    }

    void draw_point(Point point, Spot spot) {
        const Cell& cell = scene_.at(point);
        const auto brackets = brackets_at(scene_, view_.overlay, point);
        Background background = cell.piece ? Background::disc : Background::wood;
        // A small disc in the last move's colour would be lost against the wood.
        if (cell.last_to && scale_.rim > 0) background = Background::last_move;
        // And on a large board a lone star is easy to miss.
        if (is_target(view_.overlay, point) && scale_.rim > 0 && view_.display.colours > 0)
            background = Background::picked;
        if (brackets) background = brackets->background.value_or(background);

        int width = 1;
        int padding = 0;
        if (cell.piece) {
            const std::string& text = glyph_of(*cell.piece);
            const Style style{
                .foreground = cell.piece->army == Seat::first ? Foreground::red_army : Foreground::black_army,
                .background = background,
                .bold = true};
            width = width_of(text);
            // A letter alone is too slight for a disc, so with colour it always has some room.
            padding = std::max(scale_.padding, !hanzi_ && view_.display.colours > 0 ? 1 : 0);
            draw_disc({spot.x - padding, spot.y, width + 2 * padding, 1}, style);
            canvas_.write(spot, text, style);
        } else if (is_target(view_.overlay, point)) {
            padding = scale_.rim;
            canvas_.write(spot, "*",
                          {.foreground = Foreground::target, .background = background, .bold = true});
            canvas_.shade({spot.x - padding, spot.y, 1 + 2 * padding, 1}, background);
        } else {
            canvas_.write(
                spot, "+",
                {.foreground = brackets ? brackets->foreground : Foreground::line, .background = background});
        }

        if (!brackets) return;
        const int reach = std::max(padding, 1);
        const Style style{
            .foreground = brackets->foreground,
            .background = padding > 0 ? background : brackets->background.value_or(Background::wood),
            .bold = true};
        canvas_.write(spot - Spot{reach, 0}, brackets->left, style);
        canvas_.write(spot + Spot{width - 1 + reach, 0}, brackets->right, style);
    }

    // Around its middle row. A large disc has a ring in its side's colour, as a wooden one has.
    void draw_disc(Box middle, Style style) {
        canvas_.fill(middle, style);
        if (scale_.rim == 0) return;
        const std::string edge(middle.width - 4, '-');
        canvas_.write({middle.x, middle.y - 1}, " ." + edge + ". ", style);
        canvas_.write({middle.x, middle.y + 1}, " '" + edge + "' ", style);
        canvas_.write(middle.corner(), "|", style);
        canvas_.write({middle.right() - 1, middle.y}, "|", style);
    }

    // On its point if that is bare, and else beside it, towards the river.
    void draw_label(Point point, const std::string& label) {
        const Point seen = as_seen(scene_, point, view_.flipped);
        const bool bare =
            !scene_.at(point).piece && (width_of(label) == 1 || !brackets_at(scene_, view_.overlay, point));
        const Spot offset =
            bare ? Spot{-(width_of(label) - 1) / 2, 0} : Spot{1, seen.y <= river_row ? 1 : -1};
        canvas_.write(spot_of(seen) + offset, label, label_style);
    }

    const std::string& glyph_of(const Piece& piece) const { return hanzi_ ? piece.hanzi : piece.letters; }

    // Both sides' symbols for each kind of piece on the board, two kinds to a line.
    std::vector<Message> legend() const {
        constexpr std::string_view order = "RCHPKAE";
        constexpr int column_width = 15;
        std::map<std::size_t, std::pair<PerColor<std::string>, Message>> kinds;
        for (const Cell& cell : scene_.cells) {
            if (!cell.piece) continue;
            auto& [symbols, name] = kinds[order.find(to_upper(cell.piece->letters))];
            symbols[color_of(cell.piece->army.value_or(Seat::first))] = glyph_of(*cell.piece);
            name = cell.piece->name;
        }
        std::vector<std::string> entries;
        entries.reserve(kinds.size() + 1);
        for (const auto& [place, kind] : kinds)
            entries.push_back(kind.first.first + kind.first.second + " " + tr(kind.second));
        if (!hanzi_) entries.push_back(tr(msg("Red in capitals")));

        std::vector<Message> lines;
        for (std::size_t index = 0; index < entries.size(); index += 2) {
            std::string line = entries[index];
            if (index + 1 < entries.size())
                line += std::string(column_width - width_of(line), ' ') + entries[index + 1];
            lines.push_back(Message::verbatim(line));
        }
        return lines;
    }

    const Scene& scene_;
    const BoardView& view_;
    bool hanzi_;
    XiangqiScale scale_{};
    Canvas canvas_;
};

}  // namespace

Picture paint_xiangqi(const Scene& scene, const BoardView& view) {
    return XiangqiPainter(scene, view).paint();
}

}  // namespace qiguan::tui
