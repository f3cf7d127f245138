#include "games/xiangqi/engine/neural/search.h"

#include <algorithm>
#include <cstdint>

#include "games/xiangqi/engine/material.h"

namespace qiguan::xiangqi {
namespace {

using search::Bound;

constexpr int shallowest_aspiration = 4;

// The evaluation shrinks as the move limit nears, to reward progress. It would reach zero at this many plies.
constexpr int fading_plies = 200;

constexpr int deepest_reverse_futility = 8;
constexpr int deepest_razoring = 3;
constexpr int shallowest_probcut = 5;
constexpr int shallowest_inherited_pv = 4;

constexpr int usual_tempo_loss = 40;  // what the evaluation gives for having the move, once to each side
constexpr int largest_gain_bonus = 1000;

}  // namespace

NeuralSearch::NeuralSearch(const History& history, SharedSearchState& shared, search::Limiter& limiter)
    : Search(history, limiter),
      shared_(shared),
      tuning_(shared.tuning),
      histories_(shared.histories[0]),
      evaluator_(shared.network, position_),
      root_length_(played_moves_.size()) {
    stack(-2).continuations = stack(-1).continuations = histories_.continuations_of(position_, {});
    stack(0).was_pv = true;
    if (!position_.in_check()) stack(0).evaluation = evaluator_.evaluate(position_);
}

void NeuralSearch::play(Move move) {
    stack(static_cast<int>(played_moves_.size() - root_length_)).continuations =
        histories_.continuations_of(position_, move);
    shared_.table.prefetch(position_.key_after(move));
    if (move) evaluator_.play(position_, move);
    played_moves_.push_back(position_.play(move));
    histories_.prefetch_correction(position_, move);
}

void NeuralSearch::undo() {
    if (played_moves_.back().move) evaluator_.undo();
    position_.undo(played_moves_.back());
    played_moves_.pop_back();
}

int NeuralSearch::evaluate() {
    return evaluator_.evaluate(position_);
}

int NeuralSearch::search(int depth, int ply, int alpha, int beta) {
    return search_node({depth, ply, alpha, beta, beta - alpha == 1});
}

int NeuralSearch::aspiration_width(int depth) const {
    return depth >= shallowest_aspiration ? tuning_.aspiration_width : full_window;
}

int NeuralSearch::search_node(Node node) {
    const int ply = node.ply;
    pv_[ply].clear();
    if (!count_node()) return 0;
    if (const auto score = score_by_rule(ply)) return *score;
    if (ply >= deepest_ply - 1) return evaluate();
    if (node.alpha >= mate_score - ply - 1) return node.alpha;  // mate distance pruning
    if (node.beta <= ply - mate_score) return node.beta;

    node.depth = std::max(node.depth, 0);
    node.checkers = position_.checkers(position_.turn());
    node.in_check = node.checkers != 0;
    if (!node.excluded && probe_table(node)) {
        if (node.depth > 0 && node.tt_entry->score >= node.beta) reward_table_move(node);
        return node.tt_entry->score;
    }
    evaluate_node(node);
    if (node.depth == 0) return quiesce(node);

    // A quiet move that raised the evaluation is tried sooner next time.
    if (const Move last = last_quiet_move();
        last && !node.in_check && !node.excluded && stack(ply - 1).evaluation != no_evaluation) {
        const int gain = -node.evaluation - stack(ply - 1).evaluation + usual_tempo_loss;
        histories_.update_butterfly(
            other(position_.turn()), last,
            std::clamp(tuning_.bonus_per_gain * gain, -largest_gain_bonus, largest_gain_bonus));
    }

    stack(ply + 1).killer = {};
    stack(ply + 2).cutoffs = 0;
    stack(ply).double_extensions = stack(ply - 1).double_extensions;
    if (!node.excluded) stack(ply).was_pv = node.was_pv;
    if (!node.is_pv && !node.in_check && !node.excluded && !is_decisive(node.beta))
        if (const auto score = prune(node)) return *score;
    // Internal iterative reduction: without a table move the ordering is poor, so search one ply less.
    if (node.depth >= 4 && (node.is_pv || node.cut_node) && !node.excluded &&
        !(node.tt_entry && node.tt_entry->move))
        --node.depth;

    node.improving |= !node.in_check && node.evaluation >= node.beta + tuning_.improving_lead;
    const std::uint64_t path_dependent_before = path_dependent_scores_;
    search_moves(node);
    if (!stopped_ && !node.excluded) keep_result(node, path_dependent_scores_ != path_dependent_before);
    return node.score;
}

// Stores the result of a node's move loop, and learns from it how far the evaluation was out.
void NeuralSearch::keep_result(Node& node, bool depends_on_path) {
    // Nothing here answers the last move, so if that was played on a principal variation, this may join it.
    if (!node.best && node.depth >= shallowest_inherited_pv) node.was_pv |= stack(node.ply - 1).was_pv;

    const Bound bound = node.score >= node.beta ? Bound::lower : node.best ? Bound::exact : Bound::upper;
    // A repetition score depends on the path to the position, so it must not be stored as a bound.
    store_entry(node, decided_by_repetition(node.score) && depends_on_path ? Bound::none : bound);
    const bool by_capture = node.best && position_.at(node.best.to);
    if (!node.in_check && !by_capture && bound_decides(bound, node.score, node.evaluation))
        histories_.update_correction(position_, played_moves_.back().move, node.score - node.evaluation,
                                     node.depth);
}

// Probes the transposition table, and returns whether its entry allows a cut-off.
bool NeuralSearch::probe_table(Node& node) {
    node.tt_entry = shared_.table.find(position_.key());
    if (!node.tt_entry) return false;
    TtEntry& tt_entry = *node.tt_entry;
    tt_entry.score = static_cast<std::int16_t>(shift_mate(tt_entry.score, -node.ply));
    node.was_pv = node.is_pv || tt_entry.was_pv;
    const bool limit_in_sight = position_.plies_since_capture() + node.depth >= no_capture_limit - 8;
    return !node.is_pv && tt_entry.depth >= node.depth &&
           bound_decides(tt_entry.bound, tt_entry.score, node.beta) && !limit_in_sight;
}

void NeuralSearch::evaluate_node(Node& node) {
    if (node.excluded) {
        node.evaluation = stack(node.ply).evaluation;
    } else if (!node.in_check) {
        node.raw_evaluation = node.tt_entry ? node.tt_entry->evaluation : evaluate();
        node.evaluation =
            node.raw_evaluation * (fading_plies - position_.plies_since_capture()) / fading_plies +
            histories_.correction(position_, played_moves_.back().move);
    }
    stack(node.ply).evaluation = node.evaluation;
    node.improving = !node.in_check && node.evaluation > stack(node.ply - 2).evaluation;
}

// Reverse futility pruning, razoring, null move pruning and ProbCut. Returns a score if one of them applies.
std::optional<int> NeuralSearch::prune(const Node& node) {
    const bool refined = node.tt_entry && !is_decisive(node.tt_entry->score) &&
                         bound_decides(node.tt_entry->bound, node.tt_entry->score, node.evaluation);
    const int estimate = refined ? node.tt_entry->score : node.evaluation;

    if (node.depth <= deepest_reverse_futility && !node.was_pv &&
        estimate - tuning_.reverse_futility_margin * node.depth +
                (node.improving ? tuning_.improving_margin : 0) >=
            node.beta)
        return (estimate + node.beta) / 2;
    if (node.depth <= deepest_razoring && estimate + tuning_.razoring_margin * node.depth <= node.alpha) {
        const int score = search_node({0, node.ply, node.alpha, node.beta, false});
        if (score <= node.alpha) return score;
    }

    // No null move without a major piece, because zugzwang is then common.
    const Bitboard major_pieces = position_.major_pieces() & position_.pieces(position_.turn());
    if (node.depth >= 3 && node.cut_node && estimate >= node.beta && major_pieces != 0 &&
        played_moves_.back().move) {
        const int reduction = tuning_.null_move_reduction + node.depth / 4 +
                              std::min((estimate - node.beta) / tuning_.null_move_lead_per_ply, 3);
        play(Move{});
        const int score = search_child(node, node.depth - reduction, node.alpha, node.beta, false);
        undo();
        if (score >= node.beta) return is_decisive(score) ? node.beta : score;
    }
    return probcut(node);
}

// A capture that beats beta by a margin in a shallow search would nearly always beat beta in a deep one.
std::optional<int> NeuralSearch::probcut(const Node& node) {
    const int threshold = node.beta + tuning_.probcut_margin;
    const int depth = node.depth - shallowest_probcut + 1;
    if (depth < 1 || (node.tt_entry && node.tt_entry->depth >= depth && node.tt_entry->score < threshold))
        return std::nullopt;

    StagedPicker picker(position_, node.checkers, histories_, continuations_at(node.ply), {}, {});
    picker.skip_quiet_moves();
    picker.skip_losing_captures();
    while (const Move move = picker.next()) {
        if (!loses_at_most(position_, move, node.evaluation - threshold)) continue;
        play(move);
        int score = search_child(node, 0, threshold - 1, threshold, false);
        if (score >= threshold) score = search_child(node, depth, threshold - 1, threshold, !node.cut_node);
        undo();
        if (stopped_) return 0;
        if (score < threshold) continue;
        Node found = node;
        found.depth = depth + 1;
        found.best = move;
        found.score = score;
        store_entry(found, decided_by_repetition(score) ? Bound::none : Bound::lower);
        return is_decisive(score) ? score : score - tuning_.probcut_margin;
    }
    return std::nullopt;
}

// Quiescence search: resolves captures, so that no position is evaluated in the middle of an exchange.
int NeuralSearch::quiesce(Node& node) {
    node.score = node.in_check ? node.ply - mate_score : node.evaluation;
    if (!node.in_check && node.tt_entry && !is_decisive(node.tt_entry->score) &&
        bound_decides(node.tt_entry->bound, node.tt_entry->score, node.score))
        node.score = node.tt_entry->score;
    if (node.score >= node.beta) {
        if (!is_decisive(node.score) && !is_decisive(node.beta)) node.score = (node.score + node.beta) / 2;
        if (!node.tt_entry) store_entry(node, Bound::lower);
        return node.score;
    }
    node.alpha = std::max(node.alpha, node.score);

    const Move tt_move = node.tt_entry ? node.tt_entry->move : Move{};
    StagedPicker picker(position_, node.checkers, histories_, continuations_at(node.ply),
                        node.in_check || position_.at(tt_move.to) ? tt_move : Move{}, {});
    while (node.score < node.beta) {
        if (node.score > -decisive_score) {
            picker.skip_quiet_moves();
            picker.skip_losing_captures();
        }
        const Move move = picker.next();
        if (!move) break;
        shared_.table.prefetch(position_.key_after(move));
        if (!node.in_check) {
            const int at_most =
                node.evaluation + role_values[position_.at(move.to).role] + tuning_.delta_margin;
            if (at_most <= node.alpha && !CheckDetector(position_).given_by(move)) {
                node.score = std::max(node.score, at_most);
                continue;
            }
        }
        play(move);
        const int score = search_child(node, 0, node.alpha, node.beta, false);
        undo();
        if (stopped_) return 0;
        node.score = std::max(node.score, score);
        if (score <= node.alpha) continue;
        node.alpha = score;
        node.best = move;
        if (node.is_pv) update_pv(node.ply, move);
    }
    if (!decided_by_repetition(node.score))
        store_entry(node, node.score >= node.beta ? Bound::lower : Bound::upper);
    return node.score;
}

void NeuralSearch::store_entry(const Node& node, Bound bound) {
    const auto& old = node.tt_entry;
    if (old && old->age == shared_.age() && bound != Bound::exact && old->depth > node.depth + 3) return;
    shared_.table.store(position_.key(),
                        TtEntry{node.best || !old ? node.best : old->move,
                                static_cast<std::int16_t>(shift_mate(node.score, node.ply)),
                                static_cast<std::int16_t>(node.raw_evaluation),
                                static_cast<std::int8_t>(node.depth), bound, node.was_pv, shared_.age()});
}

}  // namespace qiguan::xiangqi
