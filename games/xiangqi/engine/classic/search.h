// The classic engine's alpha-beta search, with a transposition table and quiescence search.
#pragma once

#include <optional>

#include "games/xiangqi/engine/classic/ordering.h"
#include "games/xiangqi/engine/search.h"

namespace qiguan::xiangqi {

class ClassicSearch final : public Search {
public:
    ClassicSearch(const History& history, TranspositionTable& table, search::Limiter& limiter);

private:
    struct Node;

    void play(Move move) override;
    void undo() override;
    int evaluate() override;
    int search(int depth, int ply, int alpha, int beta) override;
    std::optional<int> prune(const Node& node);
    int search_moves(Node& node);
    int quiesce(int ply, int alpha, int beta);

    TranspositionTable& table_;
    QuietHistory quiet_history_;
};

}  // namespace qiguan::xiangqi
