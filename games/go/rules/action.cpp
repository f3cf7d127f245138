#include "games/go/rules/action.h"

#include <algorithm>

#include "core/base/text.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

// By Deed::Verb and by Stone.
constexpr std::array<std::string_view, 6> verb_words{"", "propose", "dead", "accept", "resume", "setup"};
constexpr std::array<std::string_view, 3> colour_words{"empty", "black", "white"};

Result<Placement> read_placement(std::string_view text, int size) {
    Placement placement;
    Stone colour = Stone::black;
    bool names_turn = false;
    for (const std::string_view word : split_words(text)) {
        if (const auto* found = std::ranges::find(colour_words, word); found != colour_words.end()) {
            colour = static_cast<Stone>(found - colour_words.begin());
            if (names_turn && is_stone(colour)) placement.turn = colour;
        } else if (word == "next") {
            names_turn = true;
        } else {
            const auto point = read_point(word, size);
            if (!point) return point.failure();
            placement.put(*point, colour);
        }
    }
    return placement;
}

std::string placement_text(const Placement& placement, int size) {
    std::string text;
    for (const Stone colour : {Stone::black, Stone::white, Stone::empty}) {
        const VertexSet& points = is_stone(colour) ? placement.added[color_of(colour)] : placement.emptied;
        if (points.empty()) continue;
        text.append(" ").append(colour_words[static_cast<int>(colour)]);
        text.append(" ").append(vertex_names(points, size));
    }
    if (placement.turn) text.append(" next ").append(colour_words[static_cast<int>(*placement.turn)]);
    return text;
}

}  // namespace

void Placement::put(Vertex vertex, Stone colour) {
    for (VertexSet* points : {&added.first, &added.second, &emptied}) points->erase(vertex);
    (is_stone(colour) ? added[color_of(colour)] : emptied).insert(vertex);
}

Diagram Placement::applied_to(Diagram diagram) const {
    for (const Color side : both_colors)
        diagram.stones[side] = (diagram.stones[side] - emptied - added[other(side)]) | added[side];
    diagram.turn = turn.value_or(diagram.turn);
    diagram.ko = nowhere;
    return diagram;
}

Result<Deed> read_deed(std::string_view text, int size) {
    const auto [word, rest] = split_first_word(text);
    const auto* found = std::ranges::find(verb_words, word);
    Deed deed;
    if (found != verb_words.end()) deed.verb = static_cast<Deed::Verb>(found - verb_words.begin());
    switch (deed.verb) {
        case Deed::Verb::move:
        case Deed::Verb::dead: {
            const auto vertex =
                deed.verb == Deed::Verb::move ? read_move(trim(text), size) : read_point(rest, size);
            if (!vertex) return vertex.failure();
            deed.vertex = *vertex;
            break;
        }
        case Deed::Verb::propose:
            for (const std::string_view name : split_words(rest)) {
                const auto point = read_point(name, size);
                if (!point) return point.failure();
                deed.stones.insert(*point);
            }
            break;
        case Deed::Verb::accept: deed.revision = parse_int(rest); [[fallthrough]];
        case Deed::Verb::resume:
            if (!rest.empty() && !deed.revision) return fail("go|Type {0} by itself.", word);
            break;
        case Deed::Verb::setup: {
            const auto placement = read_placement(rest, size);
            if (!placement) return placement.failure();
            deed.placement = *placement;
        }
    }
    return deed;
}

std::string deed_text(const Deed& deed, int size) {
    std::string word(verb_words[static_cast<int>(deed.verb)]);
    switch (deed.verb) {
        case Deed::Verb::move: return vertex_name(deed.vertex, size);
        case Deed::Verb::dead: return word + " " + vertex_name(deed.vertex, size);
        case Deed::Verb::propose:
            return deed.stones.empty() ? word : word + " " + vertex_names(deed.stones, size);
        case Deed::Verb::accept: return deed.revision ? word + " " + std::to_string(*deed.revision) : word;
        case Deed::Verb::setup: return word + placement_text(deed.placement, size);
        case Deed::Verb::resume: break;
    }
    return word;
}

}  // namespace qiguan::go
