#include "games/junqi/two/view/editor.h"

#include <optional>
#include <string>

#include "core/base/text.h"
#include "games/junqi/common/rules/names.h"
#include "games/junqi/two/rules/diagram.h"

namespace qiguan::junqi {
namespace {

std::string compose_position(const Scene& scene, Seat turn) {
    Diagram diagram;
    for (const Square square : Squares{all_squares}) {
        const auto& piece = scene.at(point_of(square)).piece;
        const auto kind = piece && piece->army ? kind_from_name(to_lower(piece->letters)) : std::nullopt;
        if (kind) diagram.position.put(square, {home_army(*piece->army), *kind});
    }
    diagram.position.set_turn(home_army(turn));
    return text_of(diagram);
}

}  // namespace

PositionEditor position_editor() {
    PositionEditor editor{.compose = compose_position, .options = {{"mode", "open"}}};
    for (const Army army : both_armies)
        for (const Kind kind : all_kinds) editor.palette.push_back(tile_of({army, kind}));
    return editor;
}

}  // namespace qiguan::junqi
