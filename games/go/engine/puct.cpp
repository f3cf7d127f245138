#include "games/go/engine/puct.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace qiguan::go {
namespace {

// A verdict's value is the chance to win, and a little for the lead: measured from nothing, and from the
// goal.
constexpr float lead_weight = 0.1F;
constexpr float goal_weight = 0.3F;
constexpr float lead_scale = 2;  // in widths of the board
constexpr float goal_scale = 0.75F;
constexpr float value_range = 2 * (1 + lead_weight + goal_weight);

constexpr float exploration = 1.0F / value_range;
constexpr float exploration_growth = 0.45F / value_range;  // with the logarithm of the visits
constexpr float visits_to_grow = 500;
// Where values scatter more than is usual it looks more widely, and where they agree more deeply.
constexpr float usual_scatter = 0.4F / value_range;
constexpr float usual_scatter_visits = 2;
constexpr float scatter_heed = 0.85F;
// An untried move is taken to be worse than its parent, the more so the more of the policy has been tried.
constexpr float untried_penalty = 0.2F / value_range;

constexpr float least_policy = 0.0005F;
constexpr float share_unit = UINT16_MAX;

float levelled(float lead) {
    return std::atan(lead) * 2 / std::numbers::pi_v<float>;
}

bool has_ended(const Trail& trail) {
    return trail.move(1) == pass && trail.move(2) == pass;
}

// The moves that led to a position are left out, so that it is found by whichever way it is reached.
std::uint64_t key_of(const Situation& situation) {
    const Board& board = situation.board;
    const Rules& rules = situation.rules;
    const double komi = rules.komi + rules.compensation();
    const int prisoners = board.captures_by(Color::first) - board.captures_by(Color::second);
    std::uint64_t key = derive_seed(Trail::key_of(board), std::bit_cast<std::uint64_t>(komi));
    key = derive_seed(key, rules.japanese ? 2 * prisoners + 1 : 0);
    key = derive_seed(key, 4 * static_cast<int>(board.turn()) +
                               static_cast<int>(situation.trail.move(1) == pass) +
                               static_cast<int>(has_ended(situation.trail)));
    for (const Vertex point : situation.banned) key = derive_seed(key, point);
    return key;
}

Digest digest_from(const Opinion& opinion, int size) {
    search::FixedList<Digest::Move, most_points + 1> moves;
    const float least = std::min(least_policy, *std::ranges::max_element(opinion.policy));
    for (int cell = 0; cell <= size * size; ++cell)
        if (opinion.policy[cell] >= least)
            moves.push_back(
                {move_at_cell(cell, size), static_cast<std::uint16_t>(opinion.policy[cell] * share_unit)});
    Digest digest{opinion.wins, opinion.lead};
    const std::size_t kept = std::min(moves.size(), Digest::most_moves);
    std::ranges::partial_sort(moves, moves.begin() + kept, std::greater(), &Digest::Move::share);
    for (std::size_t rank = 0; rank < kept; ++rank) digest.moves.push_back(moves[rank]);
    return digest;
}

// After two passes the board is counted. But the side that passed first may ask to play on, so the other
// cannot snatch a win from a board that is not finished.
Digest digest_of_ending(const Situation& situation, const Opinion& opinion) {
    const Board& board = situation.board;
    Ownership ownership;
    ownership.add(board, opinion.ownership);
    const auto counted = static_cast<float>(
        count(board, ownership.dead_stones(board), situation.rules).margin() * sign_of(board.turn()));
    Digest digest = digest_from(opinion, board.size());
    digest.wins = std::max(opinion.wins, counted == 0 ? 0.5F : static_cast<float>(counted > 0));
    digest.lead = std::max(opinion.lead, counted);
    return digest;
}

}  // namespace

Opinion NetJudge::look_at_root() {
    const Situation situation = situation_of(root_);
    return ask(situation, key_of(situation));
}

Verdict NetJudge::verdict_for(Stone colour, float wins, float lead) const {
    const auto size = static_cast<float>(root_.size());
    const float beyond_goal = lead - goal_ * static_cast<float>(sign_of(colour));
    const float worth = 2 * wins - 1 + lead_weight * levelled(lead / (lead_scale * size)) +
                        goal_weight * levelled(beyond_goal / (goal_scale * size));
    return {0.5F + worth / value_range, wins, lead};
}

void NetJudge::suggest(const Board& board, const Path& path, Priors& priors) {
    for (const auto [vertex, share] : digest_of(situation_at(board, path)).moves)
        priors.push_back({vertex, 0, static_cast<float>(share) / share_unit});
}

Node& NetJudge::choose(const Node& parent, std::span<Node> children) {
    float visits = 0;
    float tried = 0;
    for (const Node& child : children) {
        visits += child.visits;
        if (child.visits > 0) tried += child.prior.value;
    }
    const float scatter =
        std::sqrt((parent.variance * visits + usual_scatter * usual_scatter * usual_scatter_visits) /
                  (visits + usual_scatter_visits));
    const float curiosity = (exploration + exploration_growth * std::log1p(visits / visits_to_grow)) *
                            (1 + scatter_heed * (scatter / usual_scatter - 1)) * std::sqrt(visits + 0.01F);
    const float untried_value = 1 - parent.value - untried_penalty * std::sqrt(tried);

    Node* best = children.data();
    float best_bound = -INFINITY;
    for (Node& child : children) {
        const float own_visits = child.visits;
        const float with_walkers =
            own_visits + static_cast<float>(child.walkers.load(std::memory_order_relaxed));
        const float value = with_walkers > 0 ? child.value * own_visits / with_walkers : untried_value;
        const float bound = value + curiosity * child.prior.value / (1 + with_walkers);
        if (bound > best_bound) {
            best_bound = bound;
            best = &child;
        }
    }
    return *best;
}

Verdict NetJudge::evaluate(Board& board, const Tree& /*tree*/, const Path& path) {
    const Digest digest = digest_of(situation_at(board, path));
    const Verdict verdict = verdict_for(board.turn(), digest.wins, digest.lead);
    return board.turn() == Stone::black ? verdict : verdict.reversed();
}

Situation NetJudge::situation_at(const Board& board, const Path& path) {
    Board walked = root_.board();
    search::FixedList<std::uint64_t, longest_path> hashes;
    trail_ = root_.trail();
    for (std::size_t ply = 1; ply < path.size(); ++ply) {
        trail_.add(walked, path[ply]->move());
        walked.play_unchecked(path[ply]->move());
        hashes.push_back(walked.hash());
    }
    Situation situation{board, trail_, root_.rules()};
    if (board.ko() != nowhere) situation.banned.insert(board.ko());
    if (root_.rules().japanese) return situation;
    for (const Vertex point : board.empty_points()) {
        const std::uint64_t hash = board.hash_after(point);
        if (root_.has_occurred(hash) || std::ranges::count(hashes, hash) > 0) situation.banned.insert(point);
    }
    return situation;
}

Digest NetJudge::digest_of(const Situation& situation) {
    const std::uint64_t key = key_of(situation);
    if (const auto known = cache_.find(key)) return *known;
    const Digest digest =
        has_ended(situation.trail)
            ? digest_of_ending(situation,
                               ask({situation.board, Trail(), situation.rules, situation.banned}, key))
            : digest_from(ask(situation, key), situation.board.size());
    cache_.store(key, digest);
    return digest;
}

Opinion NetJudge::ask(const Situation& situation, std::uint64_t key) {
    const auto symmetry = static_cast<int>(derive_seed(seed_, key) % symmetry_count);
    const Opinion opinion = evaluator_.evaluate(observer_.features_of(situation), symmetry);
    ownership_.add(situation.board, opinion.ownership);
    return opinion;
}

}  // namespace qiguan::go
