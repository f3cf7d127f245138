// Quick games between two networks, or of one against itself.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/random.h"
#include "games/xiangqi/engine/classic/search.h"
#include "games/xiangqi/engine/neural/search.h"
#include "games/xiangqi/train/game_record.h"

namespace qiguan::xiangqi::train {

// What a player spends on a move, on average. Only time is fair between searches that prune differently.
struct Effort {
    enum class Unit : std::uint8_t { nodes, microseconds };

    std::int64_t amount;
    Unit unit = Unit::nodes;
};

class Player {
public:
    // Without weights it is the classic engine, which plays the first generation.
    Player(const Weights* weights, Effort effort, const Tuning& tuning = tuned);

    // The best `lines` have exact scores.
    std::vector<RootMove> rank_moves(const History& history, std::size_t lines = 1);

private:
    Effort effort_;
    std::int64_t credit_ = 0;  // what earlier moves have left over
    std::optional<SharedSearchState> shared_;
    TranspositionTable classic_table_;
};

// `random_share` of the moves are random, so that the network also sees the odd positions that a search
// meets.
GameRecord play_game(const Position& start, const PerColor<Player*>& players, double random_share,
                     Random& random);

}  // namespace qiguan::xiangqi::train
