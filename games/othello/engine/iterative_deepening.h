// The driver of the engines that search: levels, limits, tables and threads.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>

#include "core/game/engine.h"
#include "games/othello/engine/searcher.h"

namespace qiguan::othello {

struct Level {
    int depth;
    std::uint64_t nodes;
    double temperature;       // in discs: how readily it plays a worse move
    double mistake_rate = 1;  // the fraction of its moves on which it may do so
};
using Levels = std::array<Level, highest_level>;

// Called on each thread, at the start of each search.
using MakeSearcher = std::function<Result<std::unique_ptr<Searcher>>(Tables&, NodeCounter&)>;

// The board of a game in which `seat` has a move to make.
Result<Board> board_to_move(const Game& view, Seat seat);

std::unique_ptr<Engine> search_engine(const Levels& levels, MakeSearcher make_searcher);

}  // namespace qiguan::othello
