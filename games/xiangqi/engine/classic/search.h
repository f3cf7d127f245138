// The classic engine's alpha-beta search, with a hash table and quiescence.
#pragma once

#include "games/xiangqi/engine/classic/ordering.h"
#include "games/xiangqi/engine/search.h"

namespace qiguan::xiangqi {

class ClassicSearch final : public Search {
public:
    struct Entry {
        Move move;
        std::int16_t score;
        std::int16_t evaluation;
        std::int8_t depth;
        search::Bound bound;
    };
    using Table = search::TranspositionTable<Entry>;

    ClassicSearch(const History& history, Table& table, search::Limiter& limiter);

private:
    struct Node;

    void play(Move move) override;
    void undo() override;
    int judge() override;
    int search(int depth, int ply, int alpha, int beta) override;
    std::optional<int> prune(const Node& node);
    int search_moves(Node& node);
    int quiesce(int ply, int alpha, int beta);

    Table& table_;
    MoveMemory memory_;
};

}  // namespace qiguan::xiangqi
