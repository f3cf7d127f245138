#include "games/go/engine/root.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>
#include <utility>

#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

// As shares of the best move's visits.
constexpr float share_for_a_line = 0.08F;
constexpr float share_for_asked = 0.4F;
constexpr float share_for_lcb = 0.15F;

constexpr float slim_chance = 0.2F;
constexpr std::size_t longest_line = 12;

// A prior variance, which widens the confidence bound of a move with few visits.
constexpr float prior_variance = 0.1F;
// In a handicap game, White resigns later, since the weaker player may still go wrong.
constexpr float points_per_handicap_stone = 10;

}  // namespace

RootView::RootView(const Tree& tree, const Position& position, const SearchLimits& limits,
                   const SearchParams& params, const Ownership& ownership, const PerVertex<float>& forced,
                   std::uint64_t visits)
    : tree_(tree),
      position_(position),
      params_(params),
      ownership_(ownership),
      visits_(visits),
      pass_policy_(position, ownership),
      pass_(tree.child(tree.root(), pass)) {
    // Other threads are still updating the nodes, so sort on a copy of the keys.
    std::vector<std::pair<float, Node*>> keyed;
    for (Node& child : tree.children(tree.root()))
        keyed.emplace_back(forced[child.move()] - child.visits - (child.rave_value + child.prior.value) / 2,
                           &child);
    std::ranges::sort(keyed);
    for (const auto& [key, child] : keyed) ranked_.push_back(child);
    if (params.lcb_deviations > 0) promote_best_lcb();
    lines_ = std::clamp<std::size_t>(std::max(limits.lines, 1), 1, ranked_.size());
    const auto asked = read_move(limits.also_score, position.size());
    asked_ = asked ? tree.child(tree.root(), *asked) : nullptr;
}

// Moves the child with the best lower confidence bound to the front: a move found late may be clearly better
// than the most visited.
void RootView::promote_best_lcb() {
    const float enough = std::max(ranked_.front()->visits * share_for_lcb, params_.min_trusted_visits);
    auto best_node = ranked_.begin();
    float best_bound = -INFINITY;
    for (auto node = ranked_.begin(); node != ranked_.end(); ++node) {
        const float visits = (*node)->visits;
        if (visits < enough) continue;
        const float error = std::sqrt(((*node)->variance + prior_variance / (visits * visits)) / visits);
        if (const float bound = (*node)->value - params_.lcb_deviations * error; bound > best_bound) {
            best_bound = bound;
            best_node = node;
        }
    }
    std::rotate(ranked_.begin(), best_node, best_node + 1);
}

bool RootView::is_hopeless(const Node& best) const {
    const Board& board = position_.board();
    const float open_share =
        static_cast<float>(board.empty_points().size()) / static_cast<float>(board.point_count());
    const int stones_given = board.turn() == Stone::white ? position_.rules().handicap : 0;
    // Never resign a close game.
    const float reach = 0.5F * static_cast<float>(board.size()) +
                        static_cast<float>(stones_given) * points_per_handicap_stone * open_share;
    return is_past_opening(board) && best.visits >= params_.min_trusted_visits &&
           best.win_rate < params_.resign_win_rate && best.lead < -reach;
}

Node* RootView::best_useful() const {
    const auto found = std::ranges::find_if(
        ranked_, [&](const Node* node) { return !pass_policy_.is_pointless(node->move()); });
    return found == ranked_.end() ? nullptr : *found;
}

Node& RootView::choice() const {
    Node& best = *ranked_.front();
    const auto counted = pass_policy_.final_lead();
    if (counted && *counted > 0 && best.lead > 0 && *counted + params_.points_not_worth_playing >= best.lead)
        return *pass_;
    if (!pass_policy_.is_pointless(best.move())) return best;
    // Against a large handicap every move looks lost, and a pass the cheapest.
    const bool gives_up_early =
        best.win_rate < slim_chance && !is_past_opening(position_.board()) && !position_.opponent_passed();
    if (Node* useful = best_useful(); useful && gives_up_early) return *useful;
    for (Node* other : {best_useful(), pass_})
        if (other && other->visits >= params_.min_trusted_visits &&
            other->value + params_.value_tolerance >= best.value &&
            other->lead + params_.lead_tolerance >= best.lead)
            return *other;
    // A slight preference for a pointless move is noise, and no reason to keep the opponent waiting.
    return counted && (*counted > 0 || best.win_rate < slim_chance) ? *pass_ : best;
}

std::vector<Node*> RootView::under_visited() const {
    const Node& best = *ranked_.front();
    std::vector<Node*> nodes;
    const auto require = [&](Node* node, float share) {
        if (node && node->visits < std::max(best.visits * share, params_.min_trusted_visits))
            nodes.push_back(node);
    };
    require(asked_, share_for_asked);
    for (std::size_t rank = 1; rank < lines_; ++rank) require(ranked_[rank], share_for_a_line);
    if (pass_policy_.is_pointless(best.move()))
        for (Node* other : {best_useful(), pass_}) require(other, 2 * share_for_a_line);
    return nodes;
}

PrincipalVariation RootView::line_from(const Node& first) const {
    // An unvisited move gets the score of the root.
    const Node& root = tree_.root();
    PrincipalVariation line{.score = first.visits > 0  ? Score{first.win_rate, first.lead}
                                     : root.visits > 0 ? Score{1 - root.win_rate, -root.lead}
                                                       : Score{0.5, 0}};
    line.visits = static_cast<std::uint64_t>(first.visits);
    if (first.prior.weight == 0) line.prior = first.prior.value;
    // The tree ignores superko and continues after two passes, so check the line against the rules.
    Position position = position_;
    for (const Node* node = &first; node && line.actions.size() < longest_line;) {
        if (position.marks() || position.ban_on(node->move()) != Ban::none) break;
        line.actions.push_back(vertex_name(node->move(), position.size()));
        position.play_unchecked(position.board().turn(), node->move());
        const std::span<Node> replies = tree_.children(*node);
        const auto next =
            std::ranges::max_element(replies, {}, [](const Node& reply) { return float(reply.visits); });
        node = next != replies.end() && next->visits >= params_.min_trusted_visits ? &*next : nullptr;
    }
    return line;
}

Analysis RootView::analysis(const Node& chosen) const {
    std::vector<const Node*> shown{&chosen};
    for (const Node* node : ranked_)
        if (shown.size() < lines_ && node != &chosen) shown.push_back(node);
    if (asked_ && std::ranges::count(shown, asked_) == 0) shown.push_back(asked_);

    Analysis analysis{.nodes = visits_, .ownership = ownership_.by_cell(position_.size())};
    for (const Node* node : shown) analysis.lines.push_back(line_from(*node));
    std::ranges::stable_sort(analysis.lines.begin() + 1, analysis.lines.end(), std::greater(),
                             [](const PrincipalVariation& line) { return line.score.expectation; });
    analysis.depth = static_cast<int>(analysis.lines.front().actions.size());
    // If the move is a pass, count the game instead of resigning.
    analysis.resigns = chosen.move() != pass && is_hopeless(*ranked_.front());
    return analysis;
}

}  // namespace qiguan::go
