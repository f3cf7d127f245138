// The Junqi board: posts, camps and headquarters on a map of roads and railways.
#include <array>
#include <string_view>
#include <vector>

#include "tui/painters/board_geometry.h"

namespace qiguan::tui {
namespace {

constexpr std::array<TextScale, 6> junqi_scales{{
    {{16, 4}, {10, 3}, {9.5, 2.5}, 2},
    {{14, 4}, {8, 3}, {8.5, 2.5}},
    {{12, 3}, {8, 2}, {8.5, 2.5}, 1},
    {{10, 2}, {6, 1}, {6.5, 1.5}, 2},
    {{10, 2}, {6, 1}, {6.5, 0.5}},
    {{8, 2}, {6, 1}, {6.5, 0.5}},
}};

// The map looks the same from both ends. o is a post, C a camp and H a headquarters.
constexpr std::array<std::string_view, 12> junqi_terrain{"oHoHo", "ooooo", "oCoCo", "ooCoo",
                                                         "oCoCo", "ooooo", "ooooo", "oCoCo",
                                                         "ooCoo", "oCoCo", "ooooo", "oHoHo"};
constexpr int far_front = 5;  // the last row before the mountains
constexpr int last_junqi_row = 11;
constexpr int last_junqi_column = 4;

// The roads and railways right and down from a point, and all four diagonals of a camp.
void add_junqi_links(BoardGeometry& geometry, Point point) {
    const auto [x, y] = point;
    const bool rail_across = y == 1 || y == far_front || y == far_front + 1 || y == last_junqi_row - 1;
    const bool rail_down =
        x == 0 || x == last_junqi_column ? y > 0 && y < last_junqi_row - 1 : y == far_front;
    if (x < last_junqi_column)
        geometry.add_line(point, {x + 1, y}, rail_across ? Stroke::railway : Stroke::thin);
    if (y < last_junqi_row && (y != far_front || x % 2 == 0))
        geometry.add_line(point, {x, y + 1}, rail_down ? Stroke::railway : Stroke::thin);
    if (geometry.site(point) != Site::camp) return;
    for (const int right : {-1, 1})
        for (const int down : {-1, 1}) geometry.add_line(point, {x + right, y + down});
}

std::vector<Message> junqi_legend(const DisplayOptions& display, bool in_hanzi) {
    std::vector<Message> lines;
    if (in_hanzi && !display.chinese)
        lines = {Message::verbatim("司9 军8 师7 旅6 团5 营4 连3 排2"),
                 msg("{0} engineer  {1} mine", "工兵1", "地雷"), msg("{0} bomb  {1} flag", "炸弹", "军旗")};
    if (display.look == Look::pictures) {
        lines.insert(lines.end(),
                     {msg("Striped lines are railways."), msg("Ovals are camps; houses are HQs.")});
        return lines;
    }
    lines.insert(lines.end(),
                 {display.look == Look::lines ? msg("{0} railway   {1} road", "━━ ┃", "── │ ╱ ╲")
                                              : msg("{0} railway   {1} road", "== ||", "-- | / \\"),
                  msg("( ) camp   /  \\ headquarters")});
    return lines;
}

}  // namespace

BoardGeometry junqi_geometry(const Scene& scene, const DisplayOptions& display) {
    BoardGeometry geometry = BoardGeometry::of(scene, Site::post);
    geometry.surface = Background::field;
    geometry.shape = PieceShape::tile;
    geometry.text_scales = junqi_scales;
    geometry.picture_scale = {.aspect = 2.45, .reach = {0.46, 0.52}, .divide = 0.55};
    for (int index = 0; index < std::ssize(scene.cells); ++index) {
        const Point point = scene.point(index);
        const char terrain = junqi_terrain[point.y][point.x];
        if (terrain != 'o') geometry.site(point) = terrain == 'C' ? Site::camp : Site::headquarters;
        add_junqi_links(geometry, point);
    }
    const bool in_hanzi = display.hanzi && display.hanzi_words;
    for (const double x : {1.0, 3.0})
        geometry.captions.push_back({{x, far_front + 0.5}, in_hanzi ? "山界" : "^^^^"});
    geometry.legend = junqi_legend(display, in_hanzi);
    return geometry;
}

}  // namespace qiguan::tui
