#include "tui/painters/marks.h"

#include <algorithm>
#include <string>

#include "core/base/text.h"
#include "tui/translation.h"

namespace qiguan::tui {

bool is_target(const Overlay& overlay, Point point) {
    return std::ranges::count(overlay.targets, point) > 0;
}

std::optional<Tone> area_at(const Overlay& overlay, Point point) {
    for (const Area& area : overlay.areas)
        if (std::ranges::count(area.points, point) > 0) return area.tone;
    return std::nullopt;
}

const Label* label_at(const Overlay& overlay, Point point) {
    const auto found = std::ranges::find(overlay.labels, point, &Label::point);
    return found == overlay.labels.end() ? nullptr : &*found;
}

std::string piece_glyph(const Piece& piece, const DisplayOptions& display) {
    const bool is_a_word = width_of(piece.hanzi) > 2 || !piece.initial.empty();
    if (!display.hanzi || piece.hanzi.empty() || (is_a_word && !display.hanzi_words))
        return std::string(trim(piece.letters));
    const bool may_share = display.colours > 0 && !display.distinct_hanzi && !piece.shared_hanzi.empty();
    return in_script(may_share ? piece.shared_hanzi : piece.hanzi);
}

std::string piece_initial(const Piece& piece, const DisplayOptions& display) {
    return display.hanzi && display.hanzi_words ? in_script(piece.hanzi_initial) : piece.initial;
}

Point as_seen(const Scene& scene, Point point, Edge facing) {
    const Point opposite{scene.width - 1 - point.x, scene.height - 1 - point.y};
    switch (facing) {
        case Edge::right: return {opposite.y, point.x};
        case Edge::top: return opposite;
        case Edge::left: return {point.y, opposite.x};
        case Edge::bottom: break;
    }
    return point;
}

Point seen_at(const Scene& scene, Point seen, Edge facing) {
    return as_seen(scene, seen,
                   facing == Edge::right  ? Edge::left
                   : facing == Edge::left ? Edge::right
                                          : facing);
}

}  // namespace qiguan::tui
