// The two Junqi boards: posts, camps and headquarters on a map of roads and railways.
#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "tui/painters/board_geometry.h"
#include "tui/painters/marks.h"
#include "tui/translation.h"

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

// At the smallest, the arms at the sides have only two cells a point. The rows at the fronts are always two
// apart, to show the curves.
constexpr std::string_view rows_apart_at_fronts = "1111121111211111";
constexpr std::array<TextScale, 7> cross_scales{{
    {{8, 3}, {6, 2}, {6.5, 2.5}},
    {{6, 2}, {4, 1}, {6.5, 1.5}},
    {{4, 2}, {2, 1}, {5.5, 1.5}},
    {{3, 2}, {2, 1}, {4.5, 1.5}},
    {{4, 1}, {2, 1}, {5.5, 1.5}, 0, {}, rows_apart_at_fronts},
    {{3, 1}, {2, 1}, {4.5, 1.5}, 0, {}, rows_apart_at_fronts},
    {{2, 1}, {2, 1}, {3.5, 1.5}, 0, "2222233333322222", rows_apart_at_fronts},
}};
constexpr int arm_rows = 6;

// The map looks the same from both ends. o is a post, C a camp and H a headquarters.
constexpr std::array<std::string_view, 12> junqi_terrain{"oHoHo", "ooooo", "oCoCo", "ooCoo",
                                                         "oCoCo", "ooooo", "ooooo", "oCoCo",
                                                         "ooCoo", "oCoCo", "ooooo", "oHoHo"};
constexpr int far_front = 5;  // the last row before the mountains
constexpr int last_junqi_row = 11;
constexpr int last_junqi_column = 4;

// The sites, roads and railways of so many rows of the map. `place` says where each of its points is.
void add_junqi_rows(BoardGeometry& geometry, int rows, const auto& place) {
    for (int y = 0; y < rows; ++y)
        for (int x = 0; x <= last_junqi_column; ++x) {
            const auto link = [&](int right, int down, bool is_rail) {
                geometry.add_line(place(Point{x, y}), place(Point{x + right, y + down}),
                                  is_rail ? Stroke::railway : Stroke::thin);
            };
            const char terrain = junqi_terrain[y][x];
            if (terrain != 'o')
                geometry.site(place(Point{x, y})) = terrain == 'C' ? Site::camp : Site::headquarters;
            const bool rail_down =
                x == 0 || x == last_junqi_column ? y > 0 && y < last_junqi_row - 1 : y == far_front;
            if (x < last_junqi_column)
                link(1, 0, y == 1 || y == far_front || y == far_front + 1 || y == last_junqi_row - 1);
            if (y + 1 < rows && (y != far_front || x % 2 == 0)) link(0, 1, rail_down);
            if (terrain != 'C') continue;
            for (const int right : {-1, 1})
                for (const int down : {-1, 1}) link(right, down, false);
        }
}

std::vector<Message> junqi_legend(const DisplayOptions& display, bool in_hanzi,
                                  const char* ascii_rails = "== ||") {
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
                                              : msg("{0} railway   {1} road", ascii_rails, "-- | / \\"),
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
    add_junqi_rows(geometry, last_junqi_row + 1, [](Point point) { return point; });
    const bool in_hanzi = display.hanzi && display.hanzi_words;
    for (const double x : {1.0, 3.0})
        geometry.captions.push_back({{x, far_front + 0.5}, in_hanzi ? "山界" : "^^^^"});
    geometry.legend = junqi_legend(display, in_hanzi);
    return geometry;
}

// Each arm is the far half of the two-player board, turned. The scene may have been turned too.
BoardGeometry junqi4_geometry(const Scene& scene, const DisplayOptions& display) {
    BoardGeometry geometry = BoardGeometry::of(scene, Site::post);
    geometry.surface = Background::field;
    geometry.shape = PieceShape::tile;
    geometry.army_letters = "SENW";
    // Without colour a tile must name its army, and the largest has no room for that.
    geometry.text_scales = std::span(cross_scales).subspan(display.colours > 0 ? 0 : 1);
    geometry.picture_scale = {
        .reach = {0.55, 0.62}, .widest_aspect = 1.6, .tile = {0.43, 0.42}, .shelter = {0.56, 0.54}};

    const int middle = scene.width / 2;
    const bool is_sideways = scene.at({middle, 0}).name.front() != 'i';
    if (is_sideways)
        for (int index = 0; index < scene.width; ++index) {
            const bool is_gap = scene.at({index, middle}).name.empty();
            geometry.near_files[index] = geometry.far_files[index] =
                scene.at({index, is_gap ? 0 : middle}).name.substr(1);
            geometry.ranks[index] = scene.at({is_gap ? 0 : middle, index}).name.substr(0, 1);
        }

    for (const Edge edge : {Edge::bottom, Edge::right, Edge::top, Edge::left}) {
        const auto place = [&](Point point) {
            return seen_at(scene, as_seen(scene, {arm_rows + point.x, point.y}, Edge::top), edge);
        };
        add_junqi_rows(geometry, arm_rows, place);
        for (const int x : {0, 2, 4})
            geometry.add_line(place({x, far_front}), place({x, arm_rows}), Stroke::railway);
        for (const Point inner : {Point{0, arm_rows}, {2, arm_rows + 2}, {4, arm_rows}})
            geometry.add_line(place({2, arm_rows}), place(inner), Stroke::railway);
        geometry.add_line(place({0, far_front}), place({-1, arm_rows}), Stroke::railway);
        const Seat seat =
            all_seats[(static_cast<std::size_t>(edge) + (is_sideways ? 1 : 0)) % all_seats.size()];
        const bool is_level = edge == Edge::right || edge == Edge::left;
        geometry.captions.push_back(
            {place_of(place(is_level ? Point{5, 2} : Point{7, 1})), tr(scene.sides[seat].name), seat});
    }

    const bool in_hanzi = display.hanzi && display.hanzi_words && display.colours > 0;
    geometry.legend = junqi_legend(display, in_hanzi, "== #");
    if (!in_hanzi) geometry.legend.insert(geometry.legend.begin(), msg("9 beats 8. Bomb, Mine, Flag."));
    if (display.colours == 0) geometry.legend.insert(geometry.legend.begin(), msg("s e n w  hidden pieces"));
    return geometry;
}

}  // namespace qiguan::tui
