// The neural engine's principal-variation search. search.cpp decides whether a position needs its moves
// searched, and moves.cpp how deep each of them deserves to be.
#pragma once

#include "games/xiangqi/engine/neural/move_picker.h"
#include "games/xiangqi/engine/neural/shared_state.h"
#include "games/xiangqi/engine/search.h"

namespace qiguan::xiangqi {

class NeuralSearch final : public Search {
public:
    NeuralSearch(const History& history, Commons& commons, search::Limiter& limiter);

private:
    static constexpr int no_evaluation = -unreachable_score;

    // What the positions further down the line want to know about this one.
    struct Frame {
        int evaluation = no_evaluation;
        Context sequels{};  // of the move that is being searched
        Move killer{};      // the quiet move that last refuted a position at this ply
        int cutoffs = 0;
        int double_extensions = 0;
    };

    struct Node {
        int depth;
        int ply;
        int alpha;
        int beta;
        bool expects_cutoff;
        Move excluded{};  // the position is searched without it, to see whether it stands alone

        bool principal = beta - alpha > 1;  // its exact score matters, not only the side of the window
        bool was_principal = principal;
        Bitboard checkers = 0;
        bool in_check = false;
        bool improving = false;  // the evaluation is better than two plies ago
        int raw_evaluation = no_evaluation;
        int evaluation = no_evaluation;
        std::optional<Finding> known{};  // with its score counted from the root
        Move best{};
        int score = -unreachable_score;
        int tried = 0;
    };

    struct Candidate {
        Move move;
        bool quiet;
        bool checks;
        int merit;
        int order;  // 1 for the first move
    };

    void play(Move move) override;
    void undo() override;
    int judge() override;
    int search(int depth, int ply, int alpha, int beta) override;
    int window(int depth) const override;
    int root_reduction(Move move, int depth, int tried) const override;

    int visit(Node node);
    int reply(const Node& node, int depth, int alpha, int beta, bool expects_cutoff) {
        return -visit({depth, node.ply + 1, -beta, -alpha, expects_cutoff});
    }
    bool recall(Node& node);
    void size_up(Node& node);
    std::optional<int> prune(const Node& node);
    std::optional<int> try_good_captures(const Node& node);
    int quiesce(Node& node);
    void record(const Node& node, search::Bound bound);

    void search_moves(Node& node);
    bool is_futile(Node& node, const Candidate& candidate, StagedPicker& picker) const;
    bool search_move(Node& node, const Candidate& candidate);
    std::optional<int> singular_extension(Node& node);
    int reduction(const Node& node, const Candidate& candidate) const;
    void learn(const Node& node, const MoveList& failures);

    Frame& frame(int ply) { return frames_[ply + 2]; }
    const Frame& frame(int ply) const { return frames_[ply + 2]; }
    Context context(int ply) const { return {frame(ply - 1).sequels[0], frame(ply - 2).sequels[1]}; }

    Commons& commons_;
    Lessons& lessons_;
    Evaluator evaluator_;
    std::array<Frame, deepest_ply + 5> frames_;  // with two before the root, and two beyond the end
    std::size_t root_steps_;
};

}  // namespace qiguan::xiangqi
