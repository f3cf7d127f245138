// Quick games between two networks, or of one against itself.
#pragma once

#include "core/base/random.h"
#include "games/xiangqi/engine/classic/search.h"
#include "games/xiangqi/engine/neural/search.h"
#include "games/xiangqi/train/games.h"

namespace qiguan::xiangqi::train {

class Contestant {
public:
    // It starts no new depth after `nodes`. Without weights it is the classic engine, which is how the
    // first generation is played.
    Contestant(const Weights* weights, std::uint64_t nodes);

    // The best `lines` have true scores.
    std::vector<RootMove> rank_moves(const History& history, std::size_t lines = 1);

private:
    std::uint64_t nodes_;
    std::unique_ptr<Network> network_;
    std::optional<Commons> commons_;
    std::optional<ClassicSearch::Table> classic_table_;
};

// A few random moves from the start, at times with some pieces taken off, for odds and endings.
Position random_start(Random& random);

// `straying` is the share of moves that are random, so that the network also sees what a search sees.
Playout play_out(const Position& start, const PerColor<Contestant*>& contestants, double straying,
                 Random& random);

}  // namespace qiguan::xiangqi::train
