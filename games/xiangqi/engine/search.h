// One thread's alpha-beta search, with a hash table and quiescence, under the repetition rules.
#pragma once

#include <optional>
#include <vector>

#include "games/xiangqi/engine/ordering.h"
#include "games/xiangqi/history.h"
#include "search/hash_table.h"
#include "search/limiter.h"

namespace qiguan::xiangqi {

// A mate scores this, less the plies to it. A win by repetition scores less than any mate.
inline constexpr int mate_score = 30'000;
inline constexpr int slowest_mate = mate_score - 2 * deepest_ply;
inline constexpr int repetition_win = 20'000;

struct TableEntry {
    Move move;
    std::int16_t score;
    std::int16_t evaluation;
    std::int8_t depth;
    search::Bound bound;
};
using Table = search::HashTable<TableEntry>;

struct RootMove {
    std::vector<Move> line;  // starts with the move itself
    int score = 0;
};

class Search {
public:
    Search(const History& history, Table& table, search::Limiter& limiter);

    // Searches every move to a depth, so that the first `lines` have true scores, best first, and so has
    // `also`. If the budget runs out it returns false, and keeps what it can of the unfinished work.
    bool deepen(int depth, std::size_t lines, Move also);
    // Scores each move by how the board looks after it, without a thought for the reply.
    void glance();

    const std::vector<RootMove>& root_moves() const { return root_moves_; }
    std::uint64_t nodes() const { return nodes_; }

private:
    struct Node;

    bool rank_from(std::size_t first, int depth);
    int search_root_move(Move move, int depth, int alpha, int beta);
    int search(int depth, int ply, int alpha, int beta);
    std::optional<int> prune(const Node& node);
    int search_moves(Node& node);
    int quiesce(int ply, int alpha, int beta);
    std::optional<int> score_by_rule(int ply);
    bool count_node();

    void play(Move move);
    void undo();
    void extend_line(int ply, Move move);
    std::vector<Move> line_after(Move move) const;

    Position position_;
    std::vector<Step> steps_;
    Table& table_;
    search::Limiter& limiter_;
    MoveMemory memory_;
    std::vector<RootMove> root_moves_;
    std::array<search::FixedList<Move, deepest_ply>, deepest_ply + 1> lines_;  // by ply, last move first
    int root_depth_ = 0;
    std::uint64_t nodes_ = 0;
    std::uint64_t rulings_ = 0;  // how many scores have depended on the way to a position
    bool stopped_ = false;
};

}  // namespace qiguan::xiangqi
