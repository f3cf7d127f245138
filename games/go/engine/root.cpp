#include "games/go/engine/root.h"

#include <algorithm>
#include <cmath>

#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

// Of the best move's visits.
constexpr float share_for_a_line = 0.08F;
constexpr float share_for_asked = 0.4F;
constexpr float share_to_be_surest = 0.15F;

constexpr float slim_chance = 0.2F;
constexpr std::size_t longest_line = 12;

// What a few visits are taken to hide, as a variance that fades with their number.
constexpr float unseen_variance = 0.1F;
// White is not to give up while the weaker player has room to go wrong.
constexpr float points_per_handicap_stone = 10;

}  // namespace

Root::Root(const Tree& tree, const Position& position, const SearchLimits& limits, const Temper& temper,
           const Ownership& ownership, const PerVertex<float>& forced, std::uint64_t visits)
    : tree_(tree),
      position_(position),
      temper_(temper),
      ownership_(ownership),
      visits_(visits),
      outlook_(position, ownership),
      pass_(tree.child(tree.root(), pass)) {
    // Other threads go on counting, and a sort needs keys that hold still.
    std::vector<std::pair<float, Node*>> keyed;
    for (Node& child : tree.children(tree.root()))
        keyed.emplace_back(forced[child.move()] - child.visits - (child.hint_value + child.prior.value) / 2,
                           &child);
    std::ranges::sort(keyed);
    for (const auto& [key, child] : keyed) ranked_.push_back(child);
    if (temper.caution > 0) promote_surest();
    lines_ = std::clamp<std::size_t>(std::max(limits.lines, 1), 1, ranked_.size());
    const auto asked = read_move(limits.also_score, position.size());
    asked_ = asked ? tree.child(tree.root(), *asked) : nullptr;
}

// A move that was found late may be clearly better than the one that has had the most visits.
void Root::promote_surest() {
    const float enough = std::max(ranked_.front()->visits * share_to_be_surest, temper_.visits_to_trust);
    auto surest = ranked_.begin();
    float best_bound = -INFINITY;
    for (auto node = ranked_.begin(); node != ranked_.end(); ++node) {
        const float visits = (*node)->visits;
        if (visits < enough) continue;
        const float error = std::sqrt(((*node)->variance + unseen_variance / (visits * visits)) / visits);
        if (const float bound = (*node)->value - temper_.caution * error; bound > best_bound) {
            best_bound = bound;
            surest = node;
        }
    }
    std::rotate(ranked_.begin(), surest, surest + 1);
}

bool Root::is_hopeless(const Node& best) const {
    const Board& board = position_.board();
    const float open_share =
        static_cast<float>(board.empty_points().size()) / static_cast<float>(board.point_count());
    const int stones_given = board.turn() == Stone::white ? position_.rules().handicap : 0;
    // A close game is counted.
    const float reach = 0.5F * static_cast<float>(board.size()) +
                        static_cast<float>(stones_given) * points_per_handicap_stone * open_share;
    return is_past_opening(board) && best.visits >= temper_.visits_to_trust &&
           best.wins < temper_.hopeless_chance && best.lead < -reach;
}

Node* Root::best_useful() const {
    const auto found =
        std::ranges::find_if(ranked_, [&](const Node* node) { return !outlook_.is_idle(node->move()); });
    return found == ranked_.end() ? nullptr : *found;
}

Node& Root::choice() const {
    Node& best = *ranked_.front();
    const auto counted = outlook_.final_lead();
    if (counted && *counted > 0 && best.lead > 0 && *counted + temper_.points_not_worth_playing >= best.lead)
        return *pass_;
    if (!outlook_.is_idle(best.move())) return best;
    // Against a large handicap every move looks lost, and a pass the cheapest.
    const bool gives_up_early =
        best.wins < slim_chance && !is_past_opening(position_.board()) && !position_.opponent_passed();
    if (Node* useful = best_useful(); useful && gives_up_early) return *useful;
    for (Node* other : {best_useful(), pass_})
        if (other && other->visits >= temper_.visits_to_trust &&
            other->value + temper_.value_to_spare >= best.value &&
            other->lead + temper_.points_to_spare >= best.lead)
            return *other;
    // A slight preference for an idle move is noise, and no reason to keep the other side waiting.
    return counted && (*counted > 0 || best.wins < slim_chance) ? *pass_ : best;
}

std::vector<Node*> Root::neglected() const {
    const Node& best = *ranked_.front();
    std::vector<Node*> nodes;
    const auto require = [&](Node* node, float share) {
        if (node && node->visits < std::max(best.visits * share, temper_.visits_to_trust))
            nodes.push_back(node);
    };
    require(asked_, share_for_asked);
    for (std::size_t rank = 1; rank < lines_; ++rank) require(ranked_[rank], share_for_a_line);
    if (outlook_.is_idle(best.move()))
        for (Node* other : {best_useful(), pass_}) require(other, 2 * share_for_a_line);
    return nodes;
}

PrincipalVariation Root::line_from(const Node& first) const {
    // A move that was never tried is given the score of the position.
    const Node& root = tree_.root();
    PrincipalVariation line{.score = first.visits > 0  ? Score{first.wins, first.lead}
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
        node = next != replies.end() && next->visits >= temper_.visits_to_trust ? &*next : nullptr;
    }
    return line;
}

Analysis Root::analysis(const Node& chosen) const {
    std::vector<const Node*> shown{&chosen};
    for (const Node* node : ranked_)
        if (shown.size() < lines_ && node != &chosen) shown.push_back(node);
    if (asked_ && std::ranges::count(shown, asked_) == 0) shown.push_back(asked_);

    Analysis analysis{.nodes = visits_, .ownership = ownership_.by_cell(position_.size())};
    for (const Node* node : shown) analysis.lines.push_back(line_from(*node));
    std::ranges::stable_sort(analysis.lines.begin() + 1, analysis.lines.end(), std::greater(),
                             [](const PrincipalVariation& line) { return line.score.expectation; });
    analysis.depth = static_cast<int>(analysis.lines.front().actions.size());
    // A game that only waits for a pass is counted.
    analysis.resigns = chosen.move() != pass && is_hopeless(*ranked_.front());
    return analysis;
}

}  // namespace qiguan::go
