#include "games/go/engine/root.h"

#include <algorithm>

#include "games/go/notation.h"

namespace qiguan::go {
namespace {

constexpr float about_as_good = 0.05F;
constexpr float visits_to_trust = 8;
// Of the best move's visits.
constexpr float share_for_a_line = 0.08F;
constexpr float share_for_asked = 0.4F;
constexpr std::size_t longest_line = 12;

constexpr float hopeless_chance = 0.04F;

}  // namespace

Root::Root(const Tree& tree, const Position& position, const Budget& budget, const Ownership& ownership,
           const PerVertex<float>& forced)
    : tree_(tree),
      position_(position),
      ownership_(ownership),
      outlook_(position, ownership),
      pass_(tree.child(tree.root(), pass)) {
    // Other threads go on counting, and a sort needs keys that hold still.
    std::vector<std::pair<float, Node*>> keyed;
    for (Node& child : tree.children(tree.root()))
        keyed.emplace_back(forced[child.move()] - child.visits - (child.hint_value + child.prior.value) / 2,
                           &child);
    std::ranges::sort(keyed);
    for (const auto& [key, child] : keyed) ranked_.push_back(child);
    lines_ = std::clamp<std::size_t>(std::max(budget.lines, 1), 1, ranked_.size());
    const auto asked = read_move(budget.also_score, position.size());
    asked_ = asked ? tree.child(tree.root(), *asked) : nullptr;
}

Node* Root::best_useful() const {
    const auto found =
        std::ranges::find_if(ranked_, [&](const Node* node) { return !outlook_.is_idle(node->move()); });
    return found == ranked_.end() ? nullptr : *found;
}

Node& Root::choice() const {
    Node& best = *ranked_.front();
    if (outlook_.may_end(best.lead)) return *pass_;
    if (!outlook_.is_idle(best.move())) return best;
    for (Node* other : {best_useful(), pass_})
        if (other && other->visits >= visits_to_trust && other->value + about_as_good >= best.value)
            return *other;
    return best;
}

Node& Root::slip(std::size_t breadth, Random& random) const {
    std::vector<Node*> plausible;
    for (Node* node : ranked_)
        if (plausible.size() < breadth && !outlook_.is_idle(node->move()) && node->prior.value >= 0.5F)
            plausible.push_back(node);
    return plausible.empty() || choice().move() == pass ? choice() : *random.pick(plausible);
}

std::vector<Node*> Root::neglected() const {
    const Node& best = *ranked_.front();
    std::vector<Node*> nodes;
    const auto require = [&](Node* node, float share) {
        if (node && node->visits < std::max(best.visits * share, visits_to_trust)) nodes.push_back(node);
    };
    require(asked_, share_for_asked);
    for (std::size_t rank = 1; rank < lines_; ++rank) require(ranked_[rank], share_for_a_line);
    if (outlook_.is_idle(best.move()))
        for (Node* other : {best_useful(), pass_}) require(other, 2 * share_for_a_line);
    return nodes;
}

Line Root::line_from(const Node& first) const {
    // A move that was never tried is given the score of the position.
    const Node& root = tree_.root();
    Line line{.score = first.visits > 0  ? Score{first.wins, first.lead}
                       : root.visits > 0 ? Score{1 - root.wins, -root.lead}
                                         : Score{0.5, 0}};
    // The tree knows no superko, and plays on after two passes.
    Position position = position_;
    for (const Node* node = &first; node && line.actions.size() < longest_line;) {
        if (position.marks() || position.ban_on(node->move()) != Ban::none) break;
        line.actions.push_back(vertex_name(node->move(), position.size()));
        position.play_unchecked(position.board().turn(), node->move());
        const std::span<Node> replies = tree_.children(*node);
        const auto next =
            std::ranges::max_element(replies, {}, [](const Node& reply) { return float(reply.visits); });
        node = next != replies.end() && next->visits >= visits_to_trust ? &*next : nullptr;
    }
    return line;
}

Analysis Root::analysis(const Node& chosen) const {
    std::vector<const Node*> shown{&chosen};
    for (const Node* node : ranked_)
        if (shown.size() < lines_ && node != &chosen) shown.push_back(node);
    if (asked_ && std::ranges::count(shown, asked_) == 0) shown.push_back(asked_);

    Analysis analysis{.ownership = ownership_.by_cell(position_.size())};
    for (const Node* node : shown) analysis.lines.push_back(line_from(*node));
    std::ranges::stable_sort(analysis.lines.begin() + 1, analysis.lines.end(), std::greater(),
                             [](const Line& line) { return line.score.expectation; });
    analysis.depth = static_cast<int>(analysis.lines.front().actions.size());
    // A close game is counted, and so is one that only waits for a pass.
    const Node& best = *ranked_.front();
    analysis.resigns = is_past_opening(position_.board()) && chosen.move() != pass &&
                       best.visits >= visits_to_trust && best.wins < hopeless_chance &&
                       best.lead < -0.5F * position_.size();
    return analysis;
}

}  // namespace qiguan::go
