// Answers "what is played here?" from counts of moves, whether the masters' or the player's own.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/game/game_kind.h"

namespace qiguan {

// A game whose result is unknown counts only in `games`.
struct Tally {
    std::uint32_t games = 0;
    std::uint32_t first_wins = 0;
    std::uint32_t draws = 0;
    std::uint32_t second_wins = 0;

    void add(Winner winner);
    Tally& operator+=(const Tally& more);
    bool operator==(const Tally&) const = default;
};

struct CountedMove {
    MoveCode move = no_move;  // under the first symmetry of its position's key
    Tally tally;

    bool operator==(const CountedMove&) const = default;
};

// Moves that the position's own symmetry makes equal.
struct ExplorerRow {
    struct Variant {
        std::string action;
        MoveCode move = no_move;
        std::uint32_t games = 0;
    };

    std::vector<Variant> variants;  // the most played first
    Tally tally;

    const std::string& action() const { return variants.front().action; }
};

// The legal moves of the side to move that have been played, the commonest first.
std::vector<ExplorerRow> explorer_rows(const Game& game, std::span<const CountedMove> counted);
// The same from the game's built-in statistics.
std::vector<ExplorerRow> master_moves(const GameKind& kind, const Game& game);

}  // namespace qiguan
