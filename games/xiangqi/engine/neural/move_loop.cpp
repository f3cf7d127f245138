// The move loop of the neural search: move pruning, late move reductions, extensions and history updates.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

#include "games/xiangqi/engine/material.h"
#include "games/xiangqi/engine/neural/search.h"

namespace qiguan::xiangqi {
namespace {

constexpr int ply_parts = 1024;  // reductions are added up in fractions of a ply
constexpr int history_per_ply = 11'000;

constexpr int deepest_futility = 8;
constexpr int futility_margin = 110;
constexpr int futility_per_depth = 85;
constexpr int deepest_history_pruning = 4;
constexpr int history_pruning_per_depth = -4000;
constexpr int quiet_loss_per_square_depth = 22;
constexpr int capture_loss_per_depth = 110;

constexpr int deeper_margin = 45;
constexpr int shallowest_singular = 6;
constexpr int double_extension_margin = 18;
constexpr int most_double_extensions = 6;
constexpr int shallowest_claim = 2;
constexpr int likely_cutoffs = 3;

constexpr int bonus_per_depth = 260;
constexpr int largest_bonus = 2200;

// 32 times the natural logarithm, so that a product of two is in 1024ths of a ply.
const auto logarithms = [] {
    std::array<int, most_moves + 1> table{};
    for (std::size_t number = 1; number < table.size(); ++number)
        table[number] = static_cast<int>(32 * std::log(number));
    return table;
}();

int base_reduction(int depth, int order) {
    return ply_parts * 3 / 4 + logarithms[depth] * logarithms[order] * 7 / 16;
}

int history_bonus(int depth) {
    return std::min(bonus_per_depth * depth - bonus_per_depth / 2, largest_bonus);
}

}  // namespace

int NeuralSearch::root_reduction(Move move, int depth, int tried) const {
    if (depth < 3 || tried < 3 || position_.at(move.to) || CheckDetector(position_).given_by(move)) return 0;
    return std::min(base_reduction(depth, tried) / ply_parts - 1, depth - 2);
}

void NeuralSearch::search_moves(Node& node) {
    const Continuations continuations = continuations_at(node.ply);
    const CheckDetector checks(position_);
    StagedPicker picker(position_, node.checkers, histories_, continuations,
                        node.tt_entry ? node.tt_entry->move : Move{}, stack(node.ply).killer);
    search::FixedList<Candidate, 16> deferred;
    MoveList searched_moves;
    const auto search_or_defer = [&](const Candidate& candidate, bool may_defer) {
        auto claim =
            claim_on(candidate.move, node.depth, node.depth >= shallowest_claim && candidate.order > 1);
        if (claim.busy() && may_defer) {
            deferred.push_back(candidate);
            return false;
        }
        if (claim.bound() <= node.alpha) {
            node.score = std::max(node.score, claim.bound());
            return false;
        }
        const int alpha = node.alpha;
        claim.take();
        const bool settled = search_move(node, candidate);
        claim.release(node.score <= alpha && !stopped_ ? node.score : infinite_score);
        if (candidate.move != node.best) searched_moves.push_back(candidate.move);
        return settled;
    };

    bool done = false;
    while (const Move move = done ? Move{} : picker.next()) {
        if (move == node.excluded) continue;
        const bool quiet = !position_.at(move.to);
        const int history = quiet ? histories_.quiet_score(position_, continuations, move)
                                  : histories_.capture_score(position_, move);
        const Candidate candidate{move, quiet, checks.given_by(move), history, ++node.tried};
        if (node.score > -decisive_score && should_prune(node, candidate, picker)) continue;
        // Defer moves only once a cut-off looks unlikely. Before that, work on a later move would be wasted.
        const bool all_needed = !node.cut_node || candidate.order > likely_cutoffs;
        done = search_or_defer(candidate, all_needed && !deferred.full());
    }
    for (const Candidate& candidate : deferred) done = done || search_or_defer(candidate, false);

    // A side with no move has lost, in check or not.
    if (node.tried == 0) node.score = node.excluded ? node.alpha : node.ply - mate_score;
    if (stopped_) return;
    if (node.best)
        update_histories(node, searched_moves);
    else if (!node.excluded && (node.is_pv || node.cut_node))
        reward_last_move(node);
}

// Shallow-depth pruning of one move: by move count, static exchange, history and futility.
bool NeuralSearch::should_prune(Node& node, const Candidate& candidate, StagedPicker& picker) const {
    const int depth = node.depth;
    if (candidate.order >= (4 + depth * depth) * (node.improving ? 3 : 2) / 2) picker.skip_quiet_moves();
    if (!candidate.quiet || candidate.checks)
        return !loses_at_most(position_, candidate.move,
                              capture_loss_per_depth * depth * (candidate.checks ? 2 : 1));

    if (depth <= deepest_history_pruning && candidate.history < history_pruning_per_depth * depth)
        return true;
    const int reduced = std::max(
        depth - base_reduction(depth, candidate.order) / ply_parts + candidate.history / history_per_ply, 0);
    const int at_most = node.evaluation + futility_margin + futility_per_depth * reduced;
    if (!node.in_check && reduced <= deepest_futility && at_most <= node.alpha) return true;
    return !loses_at_most(position_, candidate.move, quiet_loss_per_square_depth * reduced * reduced);
}

// Searches one move by principal variation search, and returns whether the node is finished.
bool NeuralSearch::search_move(Node& node, const Candidate& candidate) {
    const Move move = candidate.move;
    int depth = node.depth - 1;
    if (node.tt_entry && move == node.tt_entry->move) {
        const auto extension = singular_extension(node);
        if (!extension) return true;
        depth += *extension;
    }
    const int cut = candidate.order > 1 && node.depth >= 2
                        ? std::clamp(reduction(node, candidate), 0, std::max(depth - 1, 0))
                        : 0;

    play(move);
    int score = node.alpha + 1;
    if (cut > 0) {
        score = search_child(node, depth - cut, node.alpha, node.alpha + 1, true);
        // The search that confirms it goes deeper if the move looks much better than the best so far.
        if (score > node.score + deeper_margin + 2 * depth) ++depth;
    }
    if (score > node.alpha && (candidate.order > 1 || !node.is_pv))
        score = search_child(node, depth, node.alpha, node.alpha + 1, !node.cut_node);
    if (score > node.alpha && node.is_pv) score = search_child(node, depth, node.alpha, node.beta, false);
    undo();
    stack(node.ply).double_extensions = stack(node.ply - 1).double_extensions;
    if (stopped_) return true;

    node.score = std::max(node.score, score);
    if (score <= node.alpha) return false;
    node.alpha = score;
    node.best = move;
    if (node.is_pv) update_pv(node.ply, move);
    if (score >= node.beta) ++stack(node.ply).cutoffs;
    return score >= node.beta;
}

// Extends the table's move if a reduced search shows every other move to be much worse. If another move beats
// beta too (multi-cut), it sets the node's score and returns nothing.
std::optional<int> NeuralSearch::singular_extension(Node& node) {
    const TtEntry& tt_entry = *node.tt_entry;
    const bool at_least = tt_entry.bound == search::Bound::lower || tt_entry.bound == search::Bound::exact;
    if (node.depth < shallowest_singular || node.ply >= 2 * root_depth_ || !at_least ||
        tt_entry.depth < node.depth - 3 || is_decisive(tt_entry.score))
        return 0;

    const int threshold = tt_entry.score - node.depth * 3 / 2;
    const int others =
        search_node({(node.depth - 1) / 2, node.ply, threshold - 1, threshold, node.cut_node, tt_entry.move});
    pv_[node.ply].clear();
    if (others < threshold) {
        int& doubles = stack(node.ply).double_extensions;
        if (node.is_pv || others >= threshold - double_extension_margin || doubles >= most_double_extensions)
            return 1;
        ++doubles;
        return 2;
    }
    if (threshold >= node.beta) {
        node.score = threshold;
        node.depth = (node.depth - 1) / 2;
        return std::nullopt;
    }
    if (tt_entry.score >= node.beta) return -2;
    return node.cut_node ? -1 : 0;
}

int NeuralSearch::reduction(const Node& node, const Candidate& candidate) const {
    const bool best_was_capture =
        node.tt_entry && node.tt_entry->move && position_.at(node.tt_entry->move.to);
    const auto plies = [](bool holds, double count) {
        return holds ? static_cast<int>(count * ply_parts) : 0;
    };
    const int parts = base_reduction(node.depth, candidate.order) + plies(node.cut_node, 1.5) +
                      plies(!node.improving, 0.5) + plies(best_was_capture && candidate.quiet, 0.75) +
                      plies(stack(node.ply + 1).cutoffs > 3, 0.75) - plies(node.was_pv, 1) -
                      plies(!candidate.quiet, 1) - plies(candidate.checks, 1) -
                      plies(candidate.move == stack(node.ply).killer, 1) -
                      candidate.history * ply_parts / history_per_ply;
    return parts / ply_parts;
}

// No move here was good enough, though one was expected to be, so the move that led here was better than it
// seemed.
void NeuralSearch::reward_last_move(const Node& node) {
    if (const Move last = last_quiet_move())
        histories_.update_quiet(position_.at(last.to), continuations_at(node.ply - 1), last,
                                history_bonus(node.depth));
}

// Gives the best move a history bonus, and the other moves searched a penalty.
void NeuralSearch::update_histories(const Node& node, const MoveList& searched_moves) {
    const int bonus = history_bonus(node.depth);
    const Continuations continuations = continuations_at(node.ply);
    const bool quiet = !position_.at(node.best.to);
    if (quiet) {
        stack(node.ply).killer = node.best;
        histories_.update_quiet(position_.at(node.best.from), continuations, node.best, bonus);
    } else {
        histories_.capture_score(position_, node.best).add(bonus);
    }
    for (const Move move : searched_moves) {
        if (position_.at(move.to))
            histories_.capture_score(position_, move).add(-bonus);
        else if (quiet)
            histories_.update_quiet(position_.at(move.from), continuations, move, -bonus);
    }
}

}  // namespace qiguan::xiangqi
