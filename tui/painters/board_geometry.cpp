#include "tui/painters/board_geometry.h"

#include <algorithm>

namespace qiguan::tui {

BoardGeometry BoardGeometry::of(const Scene& scene, Site site) {
    BoardGeometry geometry{.points = {scene.width, scene.height},
                           .sites = std::vector(scene.cells.size(), site)};
    geometry.near_files.resize(scene.width);
    geometry.ranks.resize(scene.height);
    for (int index = 0; index < std::ssize(scene.cells); ++index) {
        const std::string& name = scene.cells[index].name;
        if (name.empty()) {
            geometry.sites[index] = Site::none;
            continue;
        }
        geometry.near_files[scene.point(index).x] = name.substr(0, 1);
        geometry.ranks[scene.point(index).y] = name.substr(1);
    }
    geometry.far_files = geometry.near_files;
    return geometry;
}

Place BoardGeometry::place_for(const Caption& caption, bool flipped) const {
    return flipped && !caption.army ? place_of({points.width - 1, points.height - 1}) - caption.centre
                                    : caption.centre;
}

Place BoardGeometry::as_seen(Place place, bool flipped, double divide) const {
    if (flipped) place = place_of({points.width - 1, points.height - 1}) - place;
    const int last_far_row = points.height / 2 - 1;
    return {place.x, place.y + divide * std::clamp(place.y - last_far_row, 0.0, 1.0)};
}

}  // namespace qiguan::tui
