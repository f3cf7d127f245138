// The Go board: a grid with star points.
#include <array>

#include "tui/painters/board_geometry.h"

namespace qiguan::tui {
namespace {

constexpr std::array<TextScale, 5> go_scales{{
    {{10, 5}, {9, 5}, {9.5, 3.5}},
    {{8, 4}, {7, 5}, {8.5, 3.5}},
    {{6, 3}, {5, 3}, {7.5, 2.5}},
    {{4, 2}, {3, 3}, {5.5, 2.5}},
    {{2, 1}, {1, 1}, {4.5, 1.5}},
}};

bool is_star_point(Point point, int size) {
    const int near = size < 12 ? 2 : 3;
    const auto in_corner = [&](int line) { return line == near || line == size - 1 - near; };
    const auto in_middle = [&](int line) { return 2 * line == size - 1; };
    if (in_middle(point.x) && in_middle(point.y)) return true;
    if (size < 7) return false;
    if (in_corner(point.x) && in_corner(point.y)) return true;
    return size > 13 && (in_corner(point.x) || in_corner(point.y)) &&
           (in_middle(point.x) || in_middle(point.y));
}

}  // namespace

BoardGeometry go_geometry(const Scene& scene, const DisplayOptions& /*display*/) {
    BoardGeometry geometry = BoardGeometry::of(scene, Site::crossing);
    geometry.has_ranks_on_right = true;
    geometry.text_scales = go_scales;
    geometry.picture_scale = {.reach = {0.5, 0.5}};
    const int last = scene.width - 1;
    for (int line = 0; line <= last; ++line) {
        const Stroke stroke = line == 0 || line == last ? Stroke::border : Stroke::thin;
        geometry.add_line({line, 0}, {line, last}, stroke);
        geometry.add_line({0, line}, {last, line}, stroke);
        for (int x = 0; x <= last; ++x)
            if (is_star_point({x, line}, scene.width)) geometry.site({x, line}) = Site::star;
    }
    return geometry;
}

}  // namespace qiguan::tui
