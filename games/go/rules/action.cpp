#include "games/go/rules/action.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

// By Action::Type and by Stone.
constexpr std::array<std::string_view, 6> action_words{"", "propose", "dead", "accept", "resume", "setup"};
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

Result<Action> read_action(std::string_view text, int size) {
    const auto [word, rest] = split_first_word(text);
    const auto* found = std::ranges::find(action_words, word);
    Action action;
    if (found != action_words.end()) action.type = static_cast<Action::Type>(found - action_words.begin());
    switch (action.type) {
        case Action::Type::move:
        case Action::Type::dead: {
            const auto vertex =
                action.type == Action::Type::move ? read_move(trim(text), size) : read_point(rest, size);
            if (!vertex) return vertex.failure();
            action.vertex = *vertex;
            break;
        }
        case Action::Type::propose:
            for (const std::string_view name : split_words(rest)) {
                const auto point = read_point(name, size);
                if (!point) return point.failure();
                action.stones.insert(*point);
            }
            break;
        case Action::Type::accept: action.revision = parse_int(rest); [[fallthrough]];
        case Action::Type::resume:
            if (!rest.empty() && !action.revision) return fail("go|Type {0} by itself.", word);
            break;
        case Action::Type::setup: {
            const auto placement = read_placement(rest, size);
            if (!placement) return placement.failure();
            action.placement = *placement;
        }
    }
    return action;
}

std::string action_text(const Action& action, int size) {
    std::string word(action_words[static_cast<int>(action.type)]);
    switch (action.type) {
        case Action::Type::move: return vertex_name(action.vertex, size);
        case Action::Type::dead: return word + " " + vertex_name(action.vertex, size);
        case Action::Type::propose:
            return action.stones.empty() ? word : word + " " + vertex_names(action.stones, size);
        case Action::Type::accept:
            return action.revision ? word + " " + std::to_string(*action.revision) : word;
        case Action::Type::setup: return word + placement_text(action.placement, size);
        case Action::Type::resume: break;
    }
    return word;
}

}  // namespace qiguan::go
