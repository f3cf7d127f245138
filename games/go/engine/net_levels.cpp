#include "games/go/engine/net_levels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "games/go/engine/opening_habits.h"

namespace qiguan::go {
namespace {

// Enough visits to estimate the score and decide when to pass.
constexpr int min_visits = 16;

constexpr std::array<NetLevel, highest_level> net_levels{{
    {min_visits, 0, 3.1F, 12},
    {min_visits, 0, 2.15F, 8},
    {min_visits, 0, 1.55F, 5},
    {min_visits, 0, 1.1F, 3},
    {min_visits, 0, 0.7F, 1.5F},
    {min_visits, 0.3F, 0.3F},
    {min_visits},
    {60},
    {250},
    {1500},
}};

// A cap on weights x points x visits, worth a few seconds.
constexpr double most_work = 5.5e11;
constexpr float local_radius = 3;
constexpr float contact_bias = 0.5F;  // in the opening
// Without this cap, the hundreds of bad moves on a large board would together outweigh the plausible ones.
constexpr std::size_t moves_considered = 20;

float nearness(Vertex move, Vertex last_move) {
    if (!is_point(move) || !is_point(last_move)) return 0;
    const auto distance = static_cast<float>(
        std::hypot(column_of(move) - column_of(last_move), row_of(move) - row_of(last_move)));
    return std::exp(-distance * distance / (2 * local_radius * local_radius));
}

}  // namespace

NetLevel net_level(int level, const Network& network, const Board& board) {
    NetLevel chosen = net_levels[std::clamp(level, lowest_level, highest_level) - 1];
    const double affordable = most_work / static_cast<double>(network.weight_count * board.point_count());
    // Scale all levels by the same factor, so that they keep their order.
    const double share = std::min(affordable / net_levels.back().visits, 1.0);
    chosen.visits = min_visits + static_cast<int>((chosen.visits - min_visits) * share);
    return chosen;
}

const Node& move_at_level(const NetLevel& level, const RootView& root, const Board& board, Random& random) {
    const Node& best = root.choice();
    if (best.move() == pass || random.fraction() < level.search_share) return best;
    using Candidate = std::pair<double, const Node*>;  // with its weight
    const float opening = opening_left(board);
    const float temperature = std::lerp(level.temperature, std::min(level.temperature, 1.0F), opening);
    const float local_bias = std::lerp(level.local_bias, 1.0F, opening);
    std::vector<Candidate> candidates;
    for (const Node* node : root.ranked()) {
        if (node != &best && root.is_pointless(node->move())) continue;
        const double bias = opening > 0 && is_unsupported_contact(board, node->move())
                                ? contact_bias
                                : 1 + (local_bias - 1) * nearness(node->move(), board.last_move());
        candidates.emplace_back(std::pow(node->prior.value, 1 / temperature) * bias, node);
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::first);
    candidates.resize(std::min(candidates.size(), moves_considered));

    return *candidates[weighted_choice(candidates, random, &Candidate::first)].second;
}

}  // namespace qiguan::go
