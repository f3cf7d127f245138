// One iteration of Monte Carlo tree search: selection, expansion, evaluation and backup. Each thread has its
// own leaf evaluator.
#pragma once

#include <atomic>
#include <concepts>
#include <cstddef>
#include <span>

#include "games/go/engine/tree.h"
#include "games/go/rules/board.h"

namespace qiguan::go {

inline constexpr std::size_t longest_path = 128;

// From the root to a leaf.
using Path = search::FixedList<Node*, longest_path>;

template <class Leaves>
concept LeafEvaluator =
    requires(Leaves evaluator, Board& board, Priors& priors, const Tree& tree, const Path& path) {
        // A leaf is expanded after this many visits.
        { Leaves::visits_to_expand } -> std::convertible_to<float>;
        // Adds at least one candidate move. `board` is the position at the end of the path.
        evaluator.add_candidates(board, path, priors);
        { evaluator.choose(*path[0], tree.children(*path[0])) } -> std::same_as<Node&>;
        // Returns the evaluation for Black. It may modify `board`.
        { evaluator.evaluate(board, tree, path) } -> std::same_as<Evaluation>;
    };

// A non-null `first` forces the first move of the descent.
template <LeafEvaluator Leaves>
void simulate(Tree& tree, const Board& start, Leaves& evaluator, Node* first) {
    Board board = start;
    Path path;
    path.push_back(&tree.root());
    do {
        Node& node = *path.back();
        if (tree.children(node).empty() && node.visits >= Leaves::visits_to_expand && tree.claim(node)) {
            Priors priors;
            evaluator.add_candidates(board, path, priors);
            tree.expand(node, priors);
        }
        const std::span<Node> children = tree.children(node);
        if (children.empty()) break;
        Node& next = first && path.size() == 1 ? *first : evaluator.choose(node, children);
        next.virtual_loss.fetch_add(1, std::memory_order_relaxed);
        path.push_back(&next);
        board.play_unchecked(next.move());
    } while (path.size() < longest_path && (board.last_move() != pass || board.move_before_last() != pass));

    Evaluation evaluation = evaluator.evaluate(board, tree, path);
    if (start.turn() == Stone::black) evaluation = evaluation.reversed();
    for (Node* node : path) {
        node->record(evaluation);
        if (node != path[0]) node->virtual_loss.fetch_sub(1, std::memory_order_relaxed);
        evaluation = evaluation.reversed();
    }
}

}  // namespace qiguan::go
