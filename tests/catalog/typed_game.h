// A game of the catalog after some typed moves.
#pragma once

#include <memory>
#include <string_view>

#include "core/base/text.h"
#include "games/catalog.h"
#include "tests/support/testing.h"

namespace qiguan::testing {

inline const GameKind& kind_named(std::string_view id) {
    return *must(find_game(catalog(), id));
}

// The moves are spelt as in a save.
inline std::unique_ptr<Game> game_after(std::string_view id, std::string_view moves,
                                        const Setup& setup = {}) {
    auto game = must(new_game(kind_named(id), setup));
    for (const std::string_view move : split_words(moves))
        must(referee_apply(*game, next_to_act(game->status()), move));
    return game;
}

}  // namespace qiguan::testing
