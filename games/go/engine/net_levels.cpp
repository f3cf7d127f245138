#include "games/go/engine/net_levels.h"

#include <algorithm>
#include <cmath>

namespace qiguan::go {
namespace {

// Enough to know the score, and when to pass.
constexpr int glance = 16;

constexpr std::array<NetLevel, highest_level> net_levels{{
    {glance, 0, 2.6F, 12},
    {glance, 0, 1.9F, 8},
    {glance, 0, 1.45F, 5},
    {glance, 0, 1.0F, 3},
    {glance, 0, 0.5F, 1.5F},
    {glance, 0.3F, 0.15F},
    {glance},
    {60},
    {250},
    {1500},
}};

// Weights times points times visits: a few seconds.
constexpr double most_work = 5e11;
constexpr float sight_radius = 3;
// Or the hundreds of senseless moves on a large board would together outweigh the plausible ones.
constexpr std::size_t moves_considered = 20;

float nearness(Vertex move, Vertex last_move) {
    if (!is_point(move) || !is_point(last_move)) return 0;
    const auto distance = static_cast<float>(
        std::hypot(column_of(move) - column_of(last_move), row_of(move) - row_of(last_move)));
    return std::exp(-distance * distance / (2 * sight_radius * sight_radius));
}

}  // namespace

NetLevel net_level(int level, const Network& network, const Board& board) {
    NetLevel chosen = net_levels[std::clamp(level, lowest_level, highest_level) - 1];
    const double affordable = most_work / static_cast<double>(network.weight_count * board.point_count());
    // The searching levels shrink together, and so keep their order.
    const double share = std::min(affordable / net_levels.back().visits, 1.0);
    chosen.visits = glance + static_cast<int>((chosen.visits - glance) * share);
    return chosen;
}

const Node& move_at_level(const NetLevel& level, const Root& root, const Board& board, Random& random) {
    const Node& best = root.choice();
    if (best.move() == pass || random.fraction() < level.care) return best;
    std::vector<std::pair<double, const Node*>> candidates;
    for (const Node* node : root.ranked()) {
        if (node != &best && root.is_idle(node->move())) continue;
        const double notice = 1 + (level.nearsightedness - 1) * nearness(node->move(), board.last_move());
        candidates.emplace_back(std::pow(node->prior.value, 1 / level.temperature) * notice, node);
    }
    std::ranges::stable_sort(candidates, std::greater(),
                             [](const auto& candidate) { return candidate.first; });
    candidates.resize(std::min(candidates.size(), moves_considered));

    // Each takes the place of the one picked so far with its share of the appeal so far.
    const Node* picked = &best;
    double total = 0;
    for (const auto& [appeal, node] : candidates) {
        total += appeal;
        if (random.fraction() * total < appeal) picked = node;
    }
    return *picked;
}

}  // namespace qiguan::go
