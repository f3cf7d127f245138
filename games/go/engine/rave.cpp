#include "games/go/engine/rave.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>

namespace qiguan::go {
namespace {

constexpr float rave_equivalence = 2500;  // the visits at which a move's own results weigh as much as RAVE's
constexpr float ucb1_exploration = 0.04F;
constexpr float tuned_exploration = 0.08F;
constexpr float lead_share = 0.06F;  // of a playout's value; the rest is for winning
constexpr float early_move_bonus = 1;

// Updates the all-moves-as-first statistics along the path. `value` is for the side to move at the root, and
// `moves` start there.
void update_rave(const Tree& tree, const Path& path, const PlayedMoves& moves, float value) {
    constexpr std::uint16_t never = UINT16_MAX;
    PerVertex<std::uint16_t> first_played;
    first_played.fill(never);
    for (std::size_t ply = moves.size(); ply-- > 0;) {
        if (moves[ply] != pass) first_played[moves[ply]] = static_cast<std::uint16_t>(ply);
        if (ply >= path.size()) continue;
        const float own_value = ply % 2 == 0 ? value : 1 - value;
        const float fading = early_move_bonus / static_cast<float>(moves.size() - ply);
        for (Node& child : tree.children(*path[ply])) {
            const std::size_t played = first_played[child.move()];
            if (played == never || (played - ply) % 2 != 0) continue;
            const float weight = 1 + fading * static_cast<float>(moves.size() - played);
            const float rave_visits = child.rave_visits + weight;
            child.rave_visits = rave_visits;
            child.rave_value = child.rave_value + (own_value - child.rave_value) * weight / rave_visits;
        }
    }
}

// A move's value with its prior and its RAVE evidence blended in.
float blended_value(const Node& node) {
    const float visits = node.visits;
    const float rave_visits = node.rave_visits;
    const float weight = node.prior.weight;
    const float games = visits + weight + node.virtual_loss.load(std::memory_order_relaxed);
    const float own_wins = node.value * visits + node.prior.value * weight;
    // Silver's schedule: the RAVE statistics count as this many playouts.
    const float rave_games = rave_visits * rave_equivalence / (rave_visits + rave_equivalence);
    return (own_wins + node.rave_value * rave_games) / (games + rave_games);
}

}  // namespace

float komi_by_area(const Board& board, const Rules& rules) {
    const auto komi = static_cast<float>(rules.komi + rules.compensation());
    if (!rules.by_territory()) return komi;
    // Territory is area less the stones played. Of those still to come, the mover plays as many or one more.
    return komi + static_cast<float>(black_stone_surplus(board)) +
           (board.last_move() == pass ? 0 : 0.5F * sign_of(board.turn()));
}

Node& PlayoutEvaluator::choose(const Node& parent, std::span<Node> children) const {
    const float log_visits = std::log(parent.visits + 1);
    const float largest_bonus = std::sqrt(log_visits) * std::max(ucb1_exploration, tuned_exploration / 2);
    Node* best = children.data();
    float best_bound = -1;
    for (Node& child : children) {
        const float value = blended_value(child);
        if (value + largest_bonus <= best_bound) continue;
        const float uncertainty = log_visits / (child.visits + 1);
        float bound = value;
        if (bandit_ == Bandit::ucb1) {
            bound += ucb1_exploration * std::sqrt(uncertainty);
        } else {
            const float variance = child.win_rate * (1 - child.win_rate) + std::sqrt(2 * uncertainty);
            bound += tuned_exploration * std::sqrt(uncertainty * std::min(variance, 0.25F));
        }
        if (bound > best_bound) {
            best_bound = bound;
            best = &child;
        }
    }
    return *best;
}

Evaluation PlayoutEvaluator::evaluate(Board& board, const Tree& tree, const Path& path) {
    PlayedMoves moves;
    for (std::size_t ply = 1; ply < path.size(); ++ply) moves.push_back(path[ply]->move());
    const bool black_began = (board.turn() == Stone::black) == (moves.size() % 2 == 0);
    const float komi = komi_by_area(board, rules_);
    play_out(board, random_, moves);

    const float lead = static_cast<float>(ownership_.add(board)) - komi;
    const float beyond = lead - target_lead_;
    const float extent = 0.5F + 0.5F * beyond / (std::abs(beyond) + 2.0F * board.size());
    const float value = (1 - lead_share) * result_of(beyond) + lead_share * extent;
    update_rave(tree, path, moves, black_began ? value : 1 - value);
    return {value, result_of(lead), lead};
}

}  // namespace qiguan::go
