// Games of Go from a line of text, for tests.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "games/go/game.h"
#include "games/go/go.h"
#include "games/go/rules/notation.h"
#include "tests/support/testing.h"

namespace qiguan::go {

using testing::must;
using testing::refusal;

// Actions with commas between them, each by the seat that the game waits for.
inline void play_all(Game& game, std::string_view actions) {
    for (const std::string_view action : split(actions, ','))
        if (!action.empty()) must(referee_play(game, next_to_act(game.status()), action));
}

inline GoGame game_from(const std::string& position, std::string_view actions = {},
                        const Options& options = {}) {
    GoGame game(must(position_of({options, position})));
    play_all(game, actions);
    return game;
}

inline std::string why_not(const Game& game, std::string_view typed) {
    return refusal(game.parse(next_to_act(game.status()), typed));
}

inline std::string fact_of(const Game& game, std::string_view key) {
    for (const auto& [name, value] : game.facts())
        if (name == key) return value;
    return "missing";
}

inline Record first_record(const std::string& bytes, std::size_t format = 0) {
    return must(must(kind().formats[format].open({bytes}))->read(0));
}

inline GoGame end_of_record(const Record& record) {
    GoGame game = game_from(record.setup.position, {}, record.setup.options);
    for (const MoveTree::Id id : record.tree.path_to(record.tree.line_end()))
        must(game.apply(record.tree[id].seat, record.tree[id].action));
    return game;
}

// Black has the left four columns and White the right three, and each has a dead stone with the other.
inline const std::string walled_position = "3XO2/1O1XO2/3XO2/3XO1X/3XO2/3XO2/3XO2 b";

}  // namespace qiguan::go
