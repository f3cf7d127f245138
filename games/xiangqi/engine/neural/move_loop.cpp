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

constexpr int deepest_futility = 8;
constexpr int deepest_promise_pruning = 4;
constexpr int deepest_alpha_reduction = 13;

constexpr int shallowest_singular = 6;
constexpr int most_double_extensions = 6;
constexpr int likely_cutoffs = 3;

constexpr int largest_bonus = 2200;

// 32 times the natural logarithm, so that a product of two is in 1024ths of a ply.
const auto logarithms = [] {
    std::array<int, most_moves + 1> table{};
    for (std::size_t number = 1; number < table.size(); ++number)
        table[number] = static_cast<int>(32 * std::log(number));
    return table;
}();

int history_bonus(int depth, int per_depth) {
    return std::min(per_depth * depth - per_depth / 2, largest_bonus);
}

}  // namespace

int NeuralSearch::base_reduction(int depth, int order) const {
    return tuning_.least_reduction +
           logarithms[depth] * logarithms[order] * tuning_.reduction_growth / ply_parts;
}

int NeuralSearch::root_reduction(Move move, int depth, int tried) const {
    if (depth < 3 || tried < 3 || position_.at(move.to) || CheckDetector(position_).given_by(move)) return 0;
    return std::min(std::max(base_reduction(depth, tried) - tuning_.root_relief, 0) / ply_parts, depth - 2);
}

void NeuralSearch::search_moves(Node& node) {
    const Continuations continuations = continuations_at(node.ply);
    const CheckDetector checks(position_);
    StagedPicker picker(position_, node.checkers, histories_, continuations,
                        node.tt_entry ? node.tt_entry->move : Move{}, stack(node.ply).killer,
                        {&evaluator_, tuning_.policy_weight});
    MoveList searched_moves;
    // While a cut-off is still likely, work on a later move would be wasted.
    const auto is_deferred = [&](const Candidate& candidate) {
        return is_shared(node) && candidate.order > (node.cut_node ? likely_cutoffs : 1) &&
               is_taken(task_of(node, candidate.move));
    };
    const auto ends_node = [&](const Candidate& candidate) {
        const bool ended = try_move(node, candidate);
        if (candidate.move != node.best) searched_moves.push_back(candidate.move);
        return ended;
    };

    search::DeferredMoves<Candidate> deferred;
    bool done = false;
    while (const Move move = done ? Move{} : picker.next()) {
        if (move == node.excluded) continue;
        shared_.table.prefetch(position_.key_after(move));
        const bool quiet = !position_.at(move.to);
        const int promise = quiet ? histories_.quiet_score(position_, continuations, move) + picker.prior()
                                  : histories_.capture_score(position_, move);
        const Candidate candidate{move, quiet, checks.given_by(move), promise, ++node.tried};
        if (node.score > -decisive_score && should_prune(node, candidate, picker)) continue;
        done = deferred.offer(candidate, is_deferred, ends_node);
    }
    if (!done) deferred.finish(ends_node);

    // A side with no move has lost, in check or not.
    if (node.tried == 0) node.score = node.excluded ? node.alpha : node.ply - mate_score;
    if (stopped_) return;
    if (node.best)
        update_histories(node, searched_moves);
    else if (!node.excluded && (node.is_pv || node.cut_node))
        reward_last_move(node);
}

// Shallow-depth pruning of one move: by move count, static exchange, promise and futility.
bool NeuralSearch::should_prune(Node& node, const Candidate& candidate, StagedPicker& picker) const {
    const int depth = node.depth;
    if (candidate.order >= (tuning_.least_moves + tuning_.moves_per_square_depth * depth * depth) *
                               (node.improving ? 3 : 2) / 32)
        picker.skip_quiet_moves();
    const int usual_depth = depth - base_reduction(depth, candidate.order) / ply_parts;
    if (!candidate.quiet && !candidate.checks && !node.in_check && depth <= deepest_futility) {
        const int gain = role_values[position_.at(candidate.move.to).role];
        const int margin = tuning_.capture_futility_per_depth * (std::max(usual_depth, 0) + 1);
        if (node.evaluation + gain + margin <= node.alpha) return true;
    }
    if (!candidate.quiet || candidate.checks)
        return !loses_at_most(position_, candidate.move,
                              tuning_.capture_loss_per_depth * depth * (candidate.checks ? 2 : 1));

    if (depth <= deepest_promise_pruning &&
        candidate.promise < -tuning_.promise_pruning - tuning_.promise_pruning_per_depth * depth)
        return true;
    const int reduced =
        std::max(usual_depth + candidate.promise * tuning_.promise_relief / (ply_parts * ply_parts), 0);
    const int at_most = node.evaluation + tuning_.futility_margin + tuning_.futility_per_depth * reduced;
    if (!node.in_check && reduced <= deepest_futility && at_most <= node.alpha) return true;
    return !loses_at_most(position_, candidate.move, tuning_.quiet_loss_per_square_depth * reduced * reduced);
}

// Searches one move, and returns whether the node is finished.
bool NeuralSearch::try_move(Node& node, const Candidate& candidate) {
    const Move move = candidate.move;
    int depth = node.depth - 1;
    if (node.tt_entry && move == node.tt_entry->move) {
        const auto extension = singular_extension(node);
        if (!extension) return true;
        depth += *extension;
    }
    // The only answer to a check costs no depth.
    if (node.in_check && candidate.order == 1 && depth == node.depth - 1 && node.ply < 2 * root_depth_ &&
        legal_moves(position_, whole_board & ~position_.pieces(position_.turn()), node.checkers).size() == 1)
        ++depth;

    bool searched_here = false;
    const auto search_it = [&] {
        searched_here = true;
        return search_move(node, candidate, depth);
    };
    const int score = is_shared(node) ? share(task_of(node, move), search_it) : search_it();
    // Cut-offs in other threads count too, or the threads together would reduce less than one alone.
    if (!searched_here && score <= node.alpha) ++stack(node.ply + 1).cutoffs;
    stack(node.ply).double_extensions = stack(node.ply - 1).double_extensions;
    if (stopped_) return true;

    node.score = std::max(node.score, score);
    if (score <= node.alpha) return false;
    node.alpha = score;
    node.best = move;
    if (node.is_pv) update_pv(node.ply, move);
    // Once one move is good enough, the rest are unlikely to be better.
    if (score < node.beta && node.depth > 2 && node.depth <= deepest_alpha_reduction && !is_decisive(score))
        --node.depth;
    if (score >= node.beta) ++stack(node.ply).cutoffs;
    return score >= node.beta;
}

// Principal variation search with late move reductions. Returns the move's score.
int NeuralSearch::search_move(const Node& node, const Candidate& candidate, int depth) {
    const int cut = candidate.order > 1 && node.depth >= 2
                        ? std::clamp(reduction(node, candidate), 0, std::max(depth - 1, 0))
                        : 0;
    play(candidate.move);
    int score = node.alpha + 1;
    if (cut > 0) {
        score = search_child(node, depth - cut, node.alpha, node.alpha + 1, true);
        // The search that confirms it goes deeper if the move looks much better than the best so far.
        if (score > node.score + tuning_.deeper_margin + 2 * depth) ++depth;
        if (score > node.alpha && candidate.quiet)
            histories_.update_quiet(position_.at(candidate.move.to), continuations_at(node.ply),
                                    candidate.move, tuning_.research_bonus);
        if (score > node.alpha && is_shared(node)) call_for_help();
    }
    if (score > node.alpha && (candidate.order > 1 || !node.is_pv))
        score = search_child(node, depth, node.alpha, node.alpha + 1, !node.cut_node);
    if (score > node.alpha && node.is_pv && is_shared(node)) call_for_help();
    if (score > node.alpha && node.is_pv) score = search_child(node, depth, node.alpha, node.beta, false);
    undo();
    return score;
}

// Extends the table's move if a reduced search shows every other move to be much worse. If another move beats
// beta too (multi-cut), it sets the node's score and returns nothing.
std::optional<int> NeuralSearch::singular_extension(Node& node) {
    const TtEntry& tt_entry = *node.tt_entry;
    const bool at_least = tt_entry.bound == search::Bound::lower || tt_entry.bound == search::Bound::exact;
    if (node.depth < shallowest_singular || node.ply >= 2 * root_depth_ || !at_least ||
        tt_entry.depth < node.depth - 3 || is_decisive(tt_entry.score))
        return 0;

    const int threshold = tt_entry.score - node.depth * tuning_.singular_margin / 16;
    const int others =
        search_node({(node.depth - 1) / 2, node.ply, threshold - 1, threshold, node.cut_node, tt_entry.move});
    pv_[node.ply].clear();
    if (others < threshold) {
        int& doubles = stack(node.ply).double_extensions;
        if (node.is_pv || others >= threshold - tuning_.double_extension_margin ||
            doubles >= most_double_extensions)
            return 1;
        ++doubles;
        return 2;
    }
    if (const int proven = is_decisive(others) ? threshold : others; proven >= node.beta) {
        node.score = proven;
        node.depth = (node.depth - 1) / 2;
        return std::nullopt;
    }
    if (tt_entry.score >= node.beta) return -2;
    return node.cut_node ? -1 : 0;
}

int NeuralSearch::reduction(const Node& node, const Candidate& candidate) const {
    const bool best_was_capture =
        node.tt_entry && node.tt_entry->move && position_.at(node.tt_entry->move.to);
    const auto when = [](bool holds, int parts) { return holds ? parts : 0; };
    const int parts =
        base_reduction(node.depth, candidate.order) + when(node.cut_node, tuning_.cut_node_reduction) +
        when(!node.improving, tuning_.worsening_reduction) +
        when(best_was_capture && candidate.quiet, tuning_.after_capture_reduction) +
        when(stack(node.ply + 1).cutoffs > 3, tuning_.many_cutoffs_reduction) -
        when(node.was_pv, tuning_.pv_relief) - when(!candidate.quiet, tuning_.capture_relief) -
        when(candidate.checks, tuning_.check_relief) -
        when(candidate.move == stack(node.ply).killer, tuning_.killer_relief) -
        when(node.in_check, tuning_.evasion_relief) - candidate.promise * tuning_.promise_relief / ply_parts;
    return parts / ply_parts;
}

// No move here was good enough, though one was expected to be, so the move that led here was better than it
// seemed.
void NeuralSearch::reward_last_move(const Node& node) {
    if (const Move last = last_quiet_move())
        histories_.update_quiet(position_.at(last.to), continuations_at(node.ply - 1), last,
                                history_bonus(node.depth, tuning_.bonus_per_depth));
}

// The table's move caused a cut-off without a search. After a collision of keys it may be no move at all.
void NeuralSearch::reward_table_move(const Node& node) {
    const Move move = node.tt_entry->move;
    if (move && position_.at(move.from) && !position_.at(move.to))
        histories_.update_quiet(position_.at(move.from), continuations_at(node.ply), move,
                                history_bonus(node.depth, tuning_.table_bonus_per_depth));
}

// Gives the best move a history bonus, and the other moves searched a penalty.
void NeuralSearch::update_histories(const Node& node, const MoveList& searched_moves) {
    const int bonus = history_bonus(node.depth, tuning_.bonus_per_depth);
    const int penalty = history_bonus(node.depth, tuning_.penalty_per_depth);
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
            histories_.capture_score(position_, move).add(-penalty);
        else if (quiet)
            histories_.update_quiet(position_.at(move.from), continuations, move, -penalty);
    }
}

}  // namespace qiguan::xiangqi
