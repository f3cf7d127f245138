// What the opening statistics and the library take from a record: its positions, and who won.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/game/game_kind.h"

namespace qiguan {

// A position, and the move that was made there as it appears under the key's first symmetry.
struct KeyedMove {
    std::uint64_t hash = 0;
    MoveCode move = no_move;

    auto operator<=>(const KeyedMove&) const = default;
};

struct MainLine {
    // Each pair once, however often the game repeats it. The last position has `no_move`. Empty in a game
    // without keys.
    std::vector<KeyedMove> positions;
    int moves = 0;
    std::unique_ptr<Game> end;  // the referee's copy
};

Result<MainLine> replay_main_line(const GameKind& kind, const Record& record, int most_moves = INT32_MAX);

// From the record's outcome or its stated result. The moves may still decide an unknown one.
Winner recorded_winner(const GameKind& kind, const Record& record);
Winner winner_of(const Outcome& outcome);

}  // namespace qiguan
