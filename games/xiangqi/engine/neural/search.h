// The neural engine's principal variation search. search.cpp handles a node as a whole, and move_loop.cpp its
// moves.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "games/xiangqi/engine/neural/move_picker.h"
#include "games/xiangqi/engine/neural/shared_state.h"
#include "games/xiangqi/engine/search.h"

namespace qiguan::xiangqi {

class NeuralSearch final : public Search {
public:
    NeuralSearch(const History& history, SharedSearchState& shared, search::Limiter& limiter);

private:
    static constexpr int no_evaluation = -infinite_score;
    static constexpr int shallowest_shared = 3;  // nearer the leaves, a claim costs more than it saves

    // The search stack: what deeper nodes need to know about this ply.
    struct StackEntry {
        int evaluation = no_evaluation;
        Continuations continuations{};  // of the move that is being searched
        Move killer{};                  // the quiet move that last caused a cut-off at this ply
        int cutoffs = 0;
        int double_extensions = 0;
        bool was_pv = false;
    };

    struct Node {
        int depth;
        int ply;
        int alpha;
        int beta;
        bool cut_node;
        Move excluded{};  // the move left out by a singular extension search

        bool is_pv = beta - alpha > 1;  // a PV node, whose exact score matters
        bool was_pv = is_pv;
        Bitboard checkers = 0;
        bool in_check = false;
        bool improving = false;  // the evaluation is better than two plies ago, or well above beta
        int raw_evaluation = no_evaluation;
        int evaluation = no_evaluation;
        std::optional<TtEntry> tt_entry;  // with its score counted from the root
        Move best{};
        int score = -infinite_score;
        int tried = 0;
    };

    struct Candidate {
        Move move;
        bool quiet;
        bool checks;
        int promise;  // by history and policy
        int order;    // 1 for the first move
    };

    void play(Move move) override;
    void undo() override;
    int evaluate() override;
    int search(int depth, int ply, int alpha, int beta) override;
    int aspiration_width(int depth) const override;
    int root_reduction(Move move, int depth, int tried) const override;

    int search_node(Node node);
    int search_child(const Node& node, int depth, int alpha, int beta, bool cut_node) {
        return -search_node({depth, node.ply + 1, -beta, -alpha, cut_node});
    }
    bool probe_table(Node& node);
    void evaluate_node(Node& node);
    std::optional<int> prune(const Node& node);
    std::optional<int> probcut(const Node& node);
    int quiesce(Node& node);
    void store_entry(const Node& node, search::Bound bound);
    void keep_result(Node& node, bool depends_on_path);

    void search_moves(Node& node);
    bool should_prune(Node& node, const Candidate& candidate, StagedPicker& picker) const;
    bool try_move(Node& node, const Candidate& candidate);
    int search_move(const Node& node, const Candidate& candidate, int depth);
    std::optional<int> singular_extension(Node& node);
    int base_reduction(int depth, int order) const;
    int reduction(const Node& node, const Candidate& candidate) const;
    void reward_last_move(const Node& node);
    void reward_table_move(const Node& node);
    void update_histories(const Node& node, const MoveList& searched_moves);

    bool is_shared(const Node& node) const { return has_helpers() && node.depth >= shallowest_shared; }
    static Task task_of(const Node& node, Move move) {
        return {move, node.depth, node.ply, node.alpha, node.beta};
    }

    // `Move{}` after a capture or a null move.
    Move last_quiet_move() const {
        return played_moves_.back().captured ? Move{} : played_moves_.back().move;
    }

    StackEntry& stack(int ply) { return stack_[ply + 2]; }
    const StackEntry& stack(int ply) const { return stack_[ply + 2]; }
    Continuations continuations_at(int ply) const {
        return {stack(ply - 1).continuations[0], stack(ply - 2).continuations[1]};
    }

    SharedSearchState& shared_;
    const Tuning tuning_;
    MoveHistory& histories_;
    Evaluator evaluator_;
    std::array<StackEntry, deepest_ply + 5> stack_;  // with two before the root, and two beyond the end
    std::size_t root_length_;
};

}  // namespace qiguan::xiangqi
