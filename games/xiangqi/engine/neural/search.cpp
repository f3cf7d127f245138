#include "games/xiangqi/engine/neural/search.h"

#include "games/xiangqi/engine/material.h"

namespace qiguan::xiangqi {
namespace {

using search::Bound;

constexpr int first_window = 14;
constexpr int shallowest_window_depth = 4;

// An advantage fades as the move limit nears, so that progress is preferred. It would be gone after this many
// plies.
constexpr int fading_plies = 200;

constexpr int deepest_standing = 8;
constexpr int standing_margin = 75;  // a ply
constexpr int deepest_razoring = 3;
constexpr int razoring_margin = 260;  // a ply
constexpr int lead_per_pass_reduction = 160;
constexpr int shallowest_good_capture = 5;
constexpr int good_capture_margin = 190;
constexpr int quiescent_margin = 160;

}  // namespace

NeuralSearch::NeuralSearch(const History& history, Commons& commons, search::Limiter& limiter)
    : Search(history, limiter),
      commons_(commons),
      lessons_(commons.lessons[0]),
      evaluator_(commons.network, position_),
      root_steps_(steps_.size()) {
    frame(-2).sequels = frame(-1).sequels = lessons_.sequels_of(position_, {});
    if (!position_.in_check()) frame(0).evaluation = evaluator_.evaluate(position_);
}

void NeuralSearch::play(Move move) {
    frame(static_cast<int>(steps_.size() - root_steps_)).sequels = lessons_.sequels_of(position_, move);
    if (move) evaluator_.play(position_, move);
    steps_.push_back(position_.play(move));
    commons_.table.prefetch(position_.key());
}

void NeuralSearch::undo() {
    if (steps_.back().move) evaluator_.undo();
    position_.undo(steps_.back());
    steps_.pop_back();
}

int NeuralSearch::judge() {
    return evaluator_.evaluate(position_);
}

int NeuralSearch::search(int depth, int ply, int alpha, int beta) {
    return visit({depth, ply, alpha, beta, beta - alpha == 1});
}

int NeuralSearch::window(int depth) const {
    return depth >= shallowest_window_depth ? first_window : whole_window;
}

int NeuralSearch::visit(Node node) {
    const int ply = node.ply;
    lines_[ply].clear();
    if (!count_node()) return 0;
    if (const auto score = score_by_rule(ply)) return *score;
    if (ply >= deepest_ply - 1) return judge();
    if (node.alpha >= mate_score - ply - 1) return node.alpha;  // a quicker mate is already known
    if (node.beta <= ply - mate_score) return node.beta;

    node.depth = std::max(node.depth, 0);
    if (!node.excluded && recall(node)) return node.known->score;
    size_up(node);
    if (node.depth == 0) return quiesce(node);

    frame(ply + 1).killer = {};
    frame(ply + 2).cutoffs = 0;
    frame(ply).double_extensions = frame(ply - 1).double_extensions;
    if (!node.principal && !node.in_check && !node.excluded && !is_decisive(node.beta))
        if (const auto score = prune(node)) return *score;
    // With no move to try first the search would be slow. A shallower one finds that move for next time.
    if (node.depth >= 4 && (node.principal || node.expects_cutoff) && !node.excluded &&
        !(node.known && node.known->move))
        --node.depth;

    const std::uint64_t rulings_before = rulings_;
    search_moves(node);
    if (stopped_ || node.excluded) return node.score;

    const Bound bound = node.score >= node.beta ? Bound::lower : node.best ? Bound::exact : Bound::upper;
    // A repetition's verdict belongs to the way here, and another way may not share it.
    record(node, decided_by_repetition(node.score) && rulings_ != rulings_before ? Bound::none : bound);
    const bool by_capture = node.best && position_.at(node.best.to);
    if (!node.in_check && !by_capture && settles(bound, node.score, node.evaluation))
        lessons_.teach_error(position_, node.score - node.evaluation, node.depth);
    return node.score;
}

// Looks in the table, and returns whether it has the answer.
bool NeuralSearch::recall(Node& node) {
    node.known = commons_.table.find(position_.key());
    if (!node.known) return false;
    Finding& known = *node.known;
    known.score = static_cast<std::int16_t>(shift_mate(known.score, -node.ply));
    node.was_principal = node.principal || known.principal;
    const bool limit_in_sight = position_.quiet_plies() + node.depth >= quiet_ply_limit - 8;
    return !node.principal && known.depth >= node.depth && settles(known.bound, known.score, node.beta) &&
           !limit_in_sight;
}

void NeuralSearch::size_up(Node& node) {
    node.checkers = position_.checkers(position_.turn());
    node.in_check = node.checkers != 0;
    if (node.excluded) {
        node.evaluation = frame(node.ply).evaluation;
    } else if (!node.in_check) {
        node.raw_evaluation = node.known ? node.known->evaluation : judge();
        node.evaluation = node.raw_evaluation * (fading_plies - position_.quiet_plies()) / fading_plies +
                          lessons_.correction(position_);
    }
    frame(node.ply).evaluation = node.evaluation;
    node.improving = !node.in_check && node.evaluation > frame(node.ply - 2).evaluation;
}

// A score, if the side to move stands so well or so badly that its moves need no full search.
std::optional<int> NeuralSearch::prune(const Node& node) {
    const bool refined = node.known && !is_decisive(node.known->score) &&
                         settles(node.known->bound, node.known->score, node.evaluation);
    const int estimate = refined ? node.known->score : node.evaluation;

    if (node.depth <= deepest_standing && !node.was_principal &&
        estimate - standing_margin * (2 * node.depth - (node.improving ? 1 : 0)) / 2 >= node.beta)
        return (estimate + node.beta) / 2;
    if (node.depth <= deepest_razoring && estimate + razoring_margin * node.depth <= node.alpha) {
        const int score = visit({0, node.ply, node.alpha, node.beta, false});
        if (score <= node.alpha) return score;
    }

    // With only soldiers and guards left, having to move can be what loses.
    const Bitboard officers = position_.officers() & position_.pieces(position_.turn());
    if (node.depth >= 3 && estimate >= node.beta && officers != 0 && steps_.back().move) {
        const int reduction =
            4 + node.depth / 4 + std::min((estimate - node.beta) / lead_per_pass_reduction, 3);
        play(Move{});
        const int score = reply(node, node.depth - reduction, node.alpha, node.beta, !node.expects_cutoff);
        undo();
        if (score >= node.beta) return is_decisive(score) ? node.beta : score;
    }
    return try_good_captures(node);
}

// A capture that beats the window by far in a shallow search would nearly always beat it in a deep one.
std::optional<int> NeuralSearch::try_good_captures(const Node& node) {
    const int bar = node.beta + good_capture_margin;
    const int depth = node.depth - shallowest_good_capture + 1;
    if (depth < 1 || (node.known && node.known->depth >= depth && node.known->score < bar))
        return std::nullopt;

    StagedPicker picker(position_, node.checkers, lessons_, context(node.ply), {}, {});
    picker.skip_quiet_moves();
    picker.skip_losing_captures();
    while (const Move move = picker.next()) {
        if (!loses_at_most(position_, move, node.evaluation - bar)) continue;
        play(move);
        int score = reply(node, 0, bar - 1, bar, false);
        if (score >= bar) score = reply(node, depth, bar - 1, bar, !node.expects_cutoff);
        undo();
        if (stopped_) return 0;
        if (score < bar) continue;
        Node found = node;
        found.depth = depth + 1;
        found.best = move;
        found.score = score;
        record(found, decided_by_repetition(score) ? Bound::none : Bound::lower);
        return is_decisive(score) ? score : score - good_capture_margin;
    }
    return std::nullopt;
}

// Plays out the captures, so that no position is judged in the middle of an exchange.
int NeuralSearch::quiesce(Node& node) {
    node.score = node.in_check ? node.ply - mate_score : node.evaluation;
    if (!node.in_check && node.known && !is_decisive(node.known->score) &&
        settles(node.known->bound, node.known->score, node.score))
        node.score = node.known->score;
    if (node.score >= node.beta) {
        if (!node.known) record(node, Bound::lower);
        return node.score;
    }
    node.alpha = std::max(node.alpha, node.score);

    const Move known = node.known ? node.known->move : Move{};
    StagedPicker picker(position_, node.checkers, lessons_, context(node.ply),
                        node.in_check || position_.at(known.to) ? known : Move{}, {});
    while (node.score < node.beta) {
        if (node.score > -decisive_score) {
            picker.skip_quiet_moves();
            picker.skip_losing_captures();
        }
        const Move move = picker.next();
        if (!move) break;
        if (!node.in_check) {
            const int at_most = node.evaluation + role_values[position_.at(move.to).role] + quiescent_margin;
            if (at_most <= node.alpha && !Checks(position_).given_by(move)) {
                node.score = std::max(node.score, at_most);
                continue;
            }
        }
        play(move);
        const int score = reply(node, 0, node.alpha, node.beta, false);
        undo();
        if (stopped_) return 0;
        node.score = std::max(node.score, score);
        if (score <= node.alpha) continue;
        node.alpha = score;
        node.best = move;
        if (node.principal) extend_line(node.ply, move);
    }
    if (!decided_by_repetition(node.score))
        record(node, node.score >= node.beta ? Bound::lower : Bound::upper);
    return node.score;
}

void NeuralSearch::record(const Node& node, Bound bound) {
    const auto& old = node.known;
    if (old && old->age == commons_.age && bound != Bound::exact && old->depth > node.depth + 3) return;
    commons_.table.store(position_.key(), Finding{node.best || !old ? node.best : old->move,
                                                  static_cast<std::int16_t>(shift_mate(node.score, node.ply)),
                                                  static_cast<std::int16_t>(node.raw_evaluation),
                                                  static_cast<std::int8_t>(node.depth), bound,
                                                  node.was_principal, commons_.age});
}

}  // namespace qiguan::xiangqi
