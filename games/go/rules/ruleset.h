// What the players agree on before the game: the board, the way of counting, komi and handicap.
#pragma once

#include <vector>

#include "core/game/game.h"
#include "games/go/rules/board.h"

namespace qiguan::go {

inline constexpr int largest_komi = most_points;

struct Rules {
    // Chinese rules count area and forbid any earlier position; Japanese count territory and forbid only
    // the immediate retaking of a ko.
    bool japanese = false;
    double komi = 7.5;
    int handicap = 0;

    // Counting by area would give Black a point for each handicap stone, so White gets as many.
    int compensation() const { return !japanese && handicap > 1 ? handicap : 0; }
    bool operator==(const Rules&) const = default;
};

std::vector<Option> rule_options();
// The options must be complete.
Rules rules_of(const Options& options);
// The set-up's position, which overrides the size option; or else an empty board with the handicap stones.
Result<Diagram> start_of(const Setup& setup);

int largest_handicap(int size);
// An empty board with these black stones. White moves first if there are any.
Diagram handicap_start(int size, const VertexSet& stones);
// The usual places, as GTP fixes them. Empty for a handicap of 0 or 1.
VertexSet handicap_stones(int size, int handicap);

}  // namespace qiguan::go
