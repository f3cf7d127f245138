#include "tui/painters/marks.h"

#include <algorithm>

#include "core/base/text.h"

namespace qiguan::tui {

std::optional<Brackets> brackets_at(const Scene& scene, const Overlay& overlay, Point point) {
    const Cell& cell = scene.at(point);
    if (overlay.picked == point) return Brackets{"<", ">", Foreground::cursor, Background::picked};
    if (overlay.cursor == point) return Brackets{"[", "]", Foreground::cursor, Background::cursor};
    if (std::ranges::count(overlay.hint, point) > 0)
        return Brackets{"{", "}", Foreground::cursor, Background::picked};
    if (cell.piece && is_target(overlay, point)) return Brackets{"*", "*", Foreground::target, {}};
    if (cell.danger) return Brackets{"!", "!", Foreground::on_tile, Background::danger};
    if (cell.last_from || cell.last_to) return Brackets{"(", ")", Foreground::last_move, {}};
    return std::nullopt;
}

bool is_target(const Overlay& overlay, Point point) {
    return std::ranges::count(overlay.targets, point) > 0;
}

std::string_view label_at(const Overlay& overlay, Point point) {
    for (const auto& [where, label] : overlay.labels)
        if (where == point) return label;
    return {};
}

std::string_view piece_glyph(const Piece& piece, const DisplayOptions& display) {
    const bool is_a_word = width_of(piece.hanzi) > 2;
    return display.hanzi && !piece.hanzi.empty() && (display.hanzi_words || !is_a_word)
               ? std::string_view(piece.hanzi)
               : trim(piece.letters);
}

std::string_view stone_glyph(Seat army, const DisplayOptions& display) {
    if (!display.round_stones) return army == Seat::first ? "X" : "O";
    return army == Seat::first || display.colours > 0 ? "●" : "○";
}

Foreground stone_foreground(Seat army) {
    return army == Seat::first ? Foreground::black_stone : Foreground::white_stone;
}

Background stone_background(Seat army) {
    return army == Seat::first ? Background::black_stone : Background::white_stone;
}

Point as_seen(const Scene& scene, Point point, bool flipped) {
    return flipped ? Point{scene.width - 1 - point.x, scene.height - 1 - point.y} : point;
}

}  // namespace qiguan::tui
