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
    const bool is_a_word = width_of(piece.hanzi) > 2 || piece.guessed;
    if (!display.hanzi || piece.hanzi.empty() || (is_a_word && !display.hanzi_words))
        return std::string(trim(piece.letters));
    const bool may_share = display.colours > 0 && !display.distinct_hanzi && !piece.shared_hanzi.empty();
    return in_script(may_share ? piece.shared_hanzi : piece.hanzi);
}

Point as_seen(const Scene& scene, Point point, bool flipped) {
    return flipped ? Point{scene.width - 1 - point.x, scene.height - 1 - point.y} : point;
}

}  // namespace qiguan::tui
