// The Othello board: squares of felt.
#include <array>

#include "tui/painters/board_geometry.h"

namespace qiguan::tui {
namespace {

constexpr std::array<TextScale, 5> othello_scales{{
    {{12, 6}, {9, 5}, {9.5, 4.5}},
    {{10, 5}, {7, 4}, {8.5, 4}},
    {{8, 4}, {5, 3}, {7.5, 3.5}},
    {{6, 3}, {3, 2}, {6.5, 3}},
    {{4, 2}, {1, 1}, {5.5, 2.5}},
}};

}  // namespace

BoardGeometry othello_geometry(const Scene& scene, const DisplayOptions& /*display*/) {
    BoardGeometry geometry = BoardGeometry::of(scene, Site::square);
    geometry.surface = Background::felt;
    geometry.shape = PieceShape::disc;
    geometry.has_ranks_on_right = true;
    geometry.text_scales = othello_scales;
    geometry.picture_scale = {.reach = {0.5, 0.5}};
    const double end = scene.width - 0.5;
    for (int line = 0; line <= scene.width; ++line) {
        const Stroke stroke = line == 0 || line == scene.width ? Stroke::border : Stroke::thin;
        geometry.lines.push_back({{line - 0.5, -0.5}, {line - 0.5, end}, stroke});
        geometry.lines.push_back({{-0.5, line - 0.5}, {end, line - 0.5}, stroke});
    }
    return geometry;
}

}  // namespace qiguan::tui
