#include "games/go/engine/puct.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numbers>

namespace qiguan::go {
namespace {

// The search's utility is the win rate plus two small score terms: the lead itself (KataGo's static utility)
// and the lead relative to the target (its dynamic utility).
constexpr float lead_weight = 0.1F;
constexpr float target_weight = 0.3F;
constexpr float lead_scale = 2;  // in widths of the board
constexpr float target_scale = 0.75F;
constexpr float value_range = 2 * (1 + lead_weight + target_weight);

constexpr float exploration = 1.0F / value_range;
constexpr float exploration_growth = 0.45F / value_range;  // with the logarithm of the visits
constexpr float visits_to_grow = 500;
// Exploration scales with the standard deviation of a node's values.
constexpr float prior_deviation = 0.4F / value_range;
constexpr float prior_deviation_visits = 2;
constexpr float deviation_weight = 0.85F;
// First-play urgency: an unvisited move is valued below its parent, and more so as more of the policy has
// been explored.
constexpr float fpu_reduction = 0.2F / value_range;

constexpr float least_policy = 0.0005F;
constexpr float share_unit = UINT16_MAX;

float squash(float lead) {
    return std::atan(lead) * 2 / std::numbers::pi_v<float>;
}

bool has_ended(const RecentMoves& recent_moves) {
    return recent_moves.move(1) == pass && recent_moves.move(2) == pass;
}

// The key ignores the move history, so that transpositions share a cache entry.
std::uint64_t key_of(const SearchPosition& position) {
    const Board& board = position.board;
    const Rules& rules = position.rules;
    const double komi = rules.komi + rules.compensation();
    const int prisoners = board.captures_by(Color::first) - board.captures_by(Color::second);
    std::uint64_t key = derive_seed(RecentMoves::key_of(board), std::bit_cast<std::uint64_t>(komi));
    key = derive_seed(key, rules.by_territory() ? 2 * prisoners + 1 : 0);
    key = derive_seed(key, 4 * static_cast<int>(board.turn()) +
                               static_cast<int>(position.recent_moves.move(1) == pass) +
                               static_cast<int>(has_ended(position.recent_moves)));
    for (const Vertex point : position.banned) key = derive_seed(key, point);
    return key;
}

CachedOutput compact_output(const NetOutput& output, int size) {
    search::FixedList<CachedOutput::Move, most_points + 1> moves;
    const float least = std::min(least_policy, *std::ranges::max_element(output.policy));
    for (int cell = 0; cell <= size * size; ++cell)
        if (output.policy[cell] >= least)
            moves.push_back(
                {move_at_cell(cell, size), static_cast<std::uint16_t>(output.policy[cell] * share_unit)});
    CachedOutput cached{output.win_rate, output.lead};
    const std::size_t kept = std::min(moves.size(), CachedOutput::most_moves);
    std::ranges::partial_sort(moves, moves.begin() + kept, std::greater(), &CachedOutput::Move::share);
    for (std::size_t rank = 0; rank < kept; ++rank) cached.moves.push_back(moves[rank]);
    return cached;
}

// After two passes the board is counted. The side to move may resume play, though, so it gets the better of
// the count and the network's value.
CachedOutput output_after_passes(const SearchPosition& position, const NetOutput& output) {
    const Board& board = position.board;
    Ownership ownership;
    ownership.add(board, output.ownership);
    const auto counted =
        static_cast<float>(count(board, ownership.dead_stones(board), position.rules).lead_of(board.turn()));
    CachedOutput cached = compact_output(output, board.size());
    cached.win_rate = std::max(output.win_rate, result_of(counted));
    cached.lead = std::max(output.lead, counted);
    return cached;
}

}  // namespace

NetOutput PuctEvaluator::evaluate_root() {
    const SearchPosition position = search_position(root_);
    return run_network(position, key_of(position));
}

Evaluation PuctEvaluator::evaluation_for(Stone colour, float win_rate, float lead) const {
    const auto size = static_cast<float>(root_.size());
    const float beyond_target = lead - target_lead_ * static_cast<float>(sign_of(colour));
    const float worth = 2 * win_rate - 1 + lead_weight * squash(lead / (lead_scale * size)) +
                        target_weight * squash(beyond_target / (target_scale * size));
    return {0.5F + worth / value_range, win_rate, lead};
}

void PuctEvaluator::add_candidates(const Board& board, const Path& path, Priors& priors) {
    for (const auto [vertex, share] : cached_output(position_at(board, path)).moves)
        priors.push_back({vertex, 0, static_cast<float>(share) / share_unit});
}

Node& PuctEvaluator::choose(const Node& parent, std::span<Node> children) {
    float visits = 0;
    float tried = 0;
    for (const Node& child : children) {
        visits += child.visits;
        if (child.visits > 0) tried += child.prior.value;
    }
    const float deviation =
        std::sqrt((parent.variance * visits + prior_deviation * prior_deviation * prior_deviation_visits) /
                  (visits + prior_deviation_visits));
    const float exploration_scale = (exploration + exploration_growth * std::log1p(visits / visits_to_grow)) *
                                    (1 + deviation_weight * (deviation / prior_deviation - 1)) *
                                    std::sqrt(visits + 0.01F);
    const float fpu_value = 1 - parent.value - fpu_reduction * std::sqrt(tried);

    Node* best = children.data();
    float best_bound = -INFINITY;
    for (Node& child : children) {
        const float own_visits = child.visits;
        const float virtual_visits =
            own_visits + static_cast<float>(child.virtual_loss.load(std::memory_order_relaxed));
        const float value = virtual_visits > 0 ? child.value * own_visits / virtual_visits : fpu_value;
        const float bound = value + exploration_scale * child.prior.value / (1 + virtual_visits);
        if (bound > best_bound) {
            best_bound = bound;
            best = &child;
        }
    }
    return *best;
}

Evaluation PuctEvaluator::evaluate(Board& board, const Tree& /*tree*/, const Path& path) {
    const CachedOutput cached = cached_output(position_at(board, path));
    const Evaluation evaluation = evaluation_for(board.turn(), cached.win_rate, cached.lead);
    return board.turn() == Stone::black ? evaluation : evaluation.reversed();
}

SearchPosition PuctEvaluator::position_at(const Board& board, const Path& path) {
    Board walked = root_.board();
    search::FixedList<std::uint64_t, longest_path> hashes;
    recent_moves_ = root_.recent_moves();
    for (std::size_t ply = 1; ply < path.size(); ++ply) {
        recent_moves_.add(walked, path[ply]->move());
        walked.play_unchecked(path[ply]->move());
        hashes.push_back(walked.hash());
    }
    SearchPosition position{board, recent_moves_, root_.rules()};
    if (board.ko() != nowhere) position.banned.insert(board.ko());
    if (root_.rules().info().ko == KoRule::simple) return position;
    for (const Vertex point : board.empty_points()) {
        const std::uint64_t hash = board.hash_after(point);
        if (root_.would_repeat(hash, color_of(board.turn())) || std::ranges::count(hashes, hash) > 0)
            position.banned.insert(point);
    }
    return position;
}

CachedOutput PuctEvaluator::cached_output(const SearchPosition& position) {
    const std::uint64_t key = key_of(position);
    if (const auto known = cache_.find(key)) return *known;
    const CachedOutput cached =
        has_ended(position.recent_moves)
            ? output_after_passes(
                  position,
                  run_network({position.board, RecentMoves(), position.rules, position.banned}, key))
            : compact_output(run_network(position, key), position.board.size());
    cache_.store(key, cached);
    return cached;
}

NetOutput PuctEvaluator::run_network(const SearchPosition& position, std::uint64_t key) {
    const auto symmetry = static_cast<int>(derive_seed(seed_, key) % symmetry_count);
    const NetOutput output = evaluator_.evaluate(encoder_.encode(position), symmetry);
    ownership_.add(position.board, output.ownership);
    return output;
}

}  // namespace qiguan::go
