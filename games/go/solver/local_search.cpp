#include "games/go/solver/local_search.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <utility>

#include "games/go/network/evaluator.h"
#include "games/go/solver/enclosure.h"

namespace qiguan::go {
namespace {

// In points of ownership.
constexpr float local_exploration = 12;
constexpr float first_play_penalty = 2;
// A problem's answer is often a move that the policy overlooks, so the priors are flattened.
constexpr float policy_exponent = 0.7F;
constexpr float root_policy_exponent = 0.5F;

struct LocalNode {
    Vertex move = nowhere;
    float prior = 0;
    int visits = 0;
    float total = 0;  // for the side that made the move
    std::vector<LocalNode> children;

    float mean() const { return total / static_cast<float>(visits); }
};

class LocalSearch {
public:
    LocalSearch(const Network& network, const Board& board) : evaluator_(network) {
        const VertexSet stones = points_of(board, Stone::black) | points_of(board, Stone::white);
        const VertexSet all = stones | points_of(board, Stone::empty);
        counted_ = stones.empty() ? all : king_steps(stones, all);
        playable_ = counted_ | (next_to(counted_) & all);
    }

    // Returns the value for the side to move.
    float visit(LocalNode& node, Board& board, RecentMoves& recent) {
        const float value =
            node.children.empty() ? expand(node, board, recent) : descend(node, board, recent);
        ++node.visits;
        node.total -= value;
        return value;
    }

private:
    float descend(LocalNode& node, Board& board, RecentMoves& recent) {
        const float reach = local_exploration * std::sqrt(static_cast<float>(node.visits));
        LocalNode& best = *std::ranges::max_element(node.children, {}, [&](const LocalNode& child) {
            return (child.visits > 0 ? child.mean() : -node.mean() - first_play_penalty) +
                   reach * child.prior / static_cast<float>(1 + child.visits);
        });
        recent.add(board, best.move);
        board.play_unchecked(best.move);
        return -visit(best, board, recent);
    }

    float expand(LocalNode& node, const Board& board, const RecentMoves& recent) {
        const VertexSet banned = board.ko() == nowhere ? VertexSet() : VertexSet(board.ko());
        const NetOutput output = evaluator_.evaluate(encoder_.encode({board, recent, rules_, banned}),
                                                     evaluations_++ % symmetry_count);
        const float exponent = node.move == nowhere ? root_policy_exponent : policy_exponent;
        float sum = 0;
        for (const Vertex move : playable_) {
            if (!board.is_legal(move)) continue;
            node.children.push_back(
                {move, std::pow(output.policy[cell_of(move, board.size())] + 1e-7F, exponent)});
            sum += node.children.back().prior;
        }
        for (LocalNode& child : node.children) child.prior /= sum;
        float value = 0;
        for (const Vertex point : counted_) value += output.ownership[cell_of(point, board.size())];
        return value;
    }

    Evaluator evaluator_;
    FeatureEncoder encoder_;
    Rules rules_;
    VertexSet counted_;
    VertexSet playable_;
    int evaluations_ = 0;
};

}  // namespace

std::vector<Vertex> rank_local_moves(const Network& network, const Board& board, search::Limiter& limiter) {
    constexpr int most_evaluations = 20'000;
    LocalSearch search(network, board);
    LocalNode root;
    do {
        Board copy = board;
        RecentMoves recent;
        search.visit(root, copy, recent);
    } while (!root.children.empty() && root.visits < most_evaluations &&
             !limiter.spent(static_cast<std::uint64_t>(root.visits), 1));
    std::ranges::stable_sort(root.children, std::greater{},
                             [](const LocalNode& child) { return std::pair(child.visits, child.prior); });
    std::vector<Vertex> moves(root.children.size());
    std::ranges::transform(root.children, moves.begin(), &LocalNode::move);
    return moves;
}

}  // namespace qiguan::go
