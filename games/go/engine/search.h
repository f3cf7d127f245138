// One step of Monte Carlo tree search: down to a leaf, a verdict on it, and back up. All opinions come from
// a judge, of which each thread has its own.
#pragma once

#include <concepts>

#include "games/go/engine/tree.h"
#include "games/go/rules/board.h"

namespace qiguan::go {

inline constexpr std::size_t longest_path = 128;

// From the root to a leaf.
using Path = search::FixedList<Node*, longest_path>;

template <class Type>
concept Judge = requires(Type judge, Board& board, Priors& priors, const Tree& tree, const Path& path) {
    // A leaf grows children once it has been judged this often.
    { Type::visits_to_expand } -> std::convertible_to<float>;
    // Adds the moves worth searching, at least one. The board stands at the end of the path.
    judge.suggest(board, path, priors);
    { judge.choose(*path[0], tree.children(*path[0])) } -> std::same_as<Node&>;
    // For Black. It may play on the board.
    { judge.evaluate(board, tree, path) } -> std::same_as<Verdict>;
};

// `first`, if it is not null, is the child of the root that the walk must begin with.
template <Judge Type>
void simulate(Tree& tree, const Board& start, Type& judge, Node* first) {
    Board board = start;
    Path path;
    path.push_back(&tree.root());
    do {
        Node& node = *path.back();
        if (tree.children(node).empty() && node.visits >= Type::visits_to_expand && tree.claim(node)) {
            Priors priors;
            judge.suggest(board, path, priors);
            tree.expand(node, priors);
        }
        const std::span<Node> children = tree.children(node);
        if (children.empty()) break;
        Node& next = first && path.size() == 1 ? *first : judge.choose(node, children);
        next.walkers.fetch_add(1, std::memory_order_relaxed);
        path.push_back(&next);
        board.play_unchecked(next.move());
    } while (path.size() < longest_path && (board.last_move() != pass || board.move_before_last() != pass));

    Verdict verdict = judge.evaluate(board, tree, path);
    if (start.turn() == Stone::black) verdict = verdict.reversed();
    for (Node* node : path) {
        node->record(verdict);
        if (node != path[0]) node->walkers.fetch_sub(1, std::memory_order_relaxed);
        verdict = verdict.reversed();
    }
}

}  // namespace qiguan::go
