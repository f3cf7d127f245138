// Short ways for a test to set up and play a game of Xiangqi.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "core/base/text.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/movegen.h"
#include "games/xiangqi/xiangqi.h"
#include "tests/support/testing.h"

namespace qiguan::xiangqi {

using testing::must;
using testing::refusal;

inline void play(Game& game, std::string_view moves) {
    for (const std::string_view move : split_words(moves)) {
        INFO(move);
        must(referee_play(game, game.status().turn, move));
    }
}

// An empty FEN is the usual start.
inline std::unique_ptr<Game> game_at(std::string_view fen, std::string_view moves = {}) {
    auto game = must(new_game(kind(), {.position = std::string(fen)}));
    play(*game, moves);
    return game;
}

// Every position of some random games.
inline std::vector<Position> random_positions(int games) {
    constexpr int plies = 120;
    std::vector<Position> positions;
    Random random(1);
    for (int game = 0; game < games; ++game) {
        Position position = must(read_fen(start_fen));
        for (int ply = 0; ply < plies && !legal_moves(position).empty(); ++ply) {
            positions.push_back(position);
            position.play(random.pick(legal_moves(position)));
        }
    }
    return positions;
}

inline MoveList quiet_moves(const Position& position) {
    return legal_moves(position, whole_board & ~position.pieces());
}

// The move in ICCS, or why it is refused.
inline std::string meaning(const Game& game, std::string_view typed) {
    const auto action = game.parse(game.status().turn, typed);
    return action ? action->text : action.error().english();
}

}  // namespace qiguan::xiangqi
