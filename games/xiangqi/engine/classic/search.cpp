#include "games/xiangqi/engine/classic/search.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "games/xiangqi/engine/classic/evaluation.h"
#include "games/xiangqi/engine/material.h"

namespace qiguan::xiangqi {
namespace {

using search::Bound;

constexpr int futility_depth = 3;
constexpr int futility_per_ply = 110;
constexpr int delta_pruning_margin = 200;
constexpr int late_move = 3;

int reduction_for(int depth, int tried) {
    const auto log2 = [](int number) {
        return static_cast<int>(std::bit_width(static_cast<unsigned>(number))) - 1;
    };
    return 1 + log2(depth) * log2(tried) / 5;
}

}  // namespace

struct ClassicSearch::Node {
    int depth;
    int ply;
    int alpha;
    int beta;
    bool is_pv;  // a PV node, whose exact score matters
    bool in_check;
    int evaluation = 0;
    Move best{};
};

ClassicSearch::ClassicSearch(const History& history, TranspositionTable& table, search::Limiter& limiter)
    : Search(history, limiter), table_(table) {}

int ClassicSearch::evaluate() {
    return classic_evaluation(position_);
}

int ClassicSearch::search(int depth, int ply, int alpha, int beta) {
    pv_[ply].clear();
    if (const auto score = score_by_rule(ply)) return *score;
    Node node{depth, ply, alpha, beta, beta - alpha > 1, position_.in_check()};
    // Check extension, up to a limit: most mates in Xiangqi are long runs of checks.
    if (node.in_check && ply < 3 * root_depth_) ++node.depth;
    if (node.depth <= 0 || ply >= deepest_ply - 1) return quiesce(ply, alpha, beta);
    if (!count_node()) return 0;
    if (alpha >= mate_score - ply - 1) return alpha;  // mate distance pruning
    if (beta <= ply - mate_score) return beta;

    const auto entry = table_.find(position_.key());
    if (entry) {
        const int score = shift_mate(entry->score, -ply);
        if (!node.is_pv && entry->depth >= node.depth && bound_decides(entry->bound, score, beta))
            return score;
        node.best = entry->move;
    }
    node.evaluation = entry ? entry->evaluation : classic_evaluation(position_);
    if (const auto score = prune(node)) return *score;

    const std::uint64_t path_dependent_before = path_dependent_scores_;
    const int score = search_moves(node);
    if (stopped_) return 0;

    Bound bound = score >= beta ? Bound::lower : score > alpha ? Bound::exact : Bound::upper;
    // A repetition score depends on the path to the position, so it must not be stored as a bound.
    if ((score == 0 || decided_by_repetition(score)) && path_dependent_scores_ != path_dependent_before)
        bound = Bound::none;
    table_.store(position_.key(), TtEntry{node.best, static_cast<std::int16_t>(shift_mate(score, ply)),
                                          static_cast<std::int16_t>(node.evaluation),
                                          static_cast<std::int8_t>(node.depth), bound, false, 0});
    return score;
}

// Reverse futility pruning and null move pruning. Returns a score if either applies.
std::optional<int> ClassicSearch::prune(const Node& node) {
    if (node.is_pv || node.in_check || node.evaluation < node.beta || is_decisive(node.beta))
        return std::nullopt;
    // Neither is safe without a major piece, because zugzwang is then common.
    if ((position_.major_pieces() & position_.pieces(position_.turn())) == 0) return std::nullopt;
    if (node.depth <= futility_depth && node.evaluation - futility_per_ply * node.depth >= node.beta)
        return node.evaluation;
    if (node.depth < 2 || !played_moves_.back().move) return std::nullopt;

    play(Move{});
    const int score = -search(node.depth - 3 - node.depth / 5, node.ply + 1, -node.beta, 1 - node.beta);
    undo();
    if (score < node.beta) return std::nullopt;
    return score < decisive_score ? score : node.beta;
}

int ClassicSearch::search_moves(Node& node) {
    MovePicker picker(position_, whole_board, node.best, quiet_history_, node.ply);
    MoveList quiet_moves;
    int best = node.ply - mate_score;  // a side with no move has lost, in check or not
    int tried = 0;
    const bool futile = node.evaluation + futility_per_ply * node.depth <= node.alpha;
    while (const Move move = picker.next()) {
        const bool quiet = !position_.at(move.to);
        play(move);
        ++tried;
        const bool reducible = (quiet || picker.loses_material()) && !node.in_check && !position_.in_check();
        if (reducible && !node.is_pv && node.depth <= futility_depth && best > -decisive_score &&
            (futile || tried > 6 + 5 * node.depth * node.depth)) {
            undo();
            if (futile) best = std::max(best, node.evaluation + futility_per_ply * node.depth);
            continue;
        }

        // Principal variation search, with late move reductions.
        const int depth = node.depth - 1;
        const auto probe = [&](int plies) {
            return -search(plies, node.ply + 1, -node.alpha - 1, -node.alpha);
        };
        int score = node.alpha + 1;
        if (reducible && tried > late_move && depth >= 2)
            score = probe(std::max(1, depth - reduction_for(node.depth, tried) + (node.is_pv ? 1 : 0)));
        if (score > node.alpha && (tried > 1 || !node.is_pv)) score = probe(depth);
        if (score > node.alpha && node.is_pv) score = -search(depth, node.ply + 1, -node.beta, -node.alpha);
        undo();
        if (stopped_) return 0;

        best = std::max(best, score);
        if (score > node.alpha) {
            node.alpha = score;
            node.best = move;
            if (node.is_pv) update_pv(node.ply, move);
        }
        if (score >= node.beta) {
            if (quiet) quiet_history_.record_cutoff(position_, move, quiet_moves, node.depth, node.ply);
            break;
        }
        if (quiet) quiet_moves.push_back(move);
    }
    return best;
}

// Quiescence search: resolves captures, so that no position is evaluated in the middle of an exchange.
int ClassicSearch::quiesce(int ply, int alpha, int beta) {
    if (!count_node()) return 0;
    if (ply >= deepest_ply - 1) return classic_evaluation(position_);
    const bool in_check = position_.in_check();
    const int stand_pat = in_check ? ply - mate_score : classic_evaluation(position_);
    if (stand_pat >= beta) return stand_pat;

    int best = stand_pat;
    const Bitboard targets = in_check ? whole_board : position_.pieces(other(position_.turn()));
    MovePicker picker(position_, targets, Move{}, quiet_history_, ply);
    while (const Move move = picker.next()) {
        if (!in_check) {
            if (picker.loses_material()) break;
            const int at_most = stand_pat + role_values[position_.at(move.to).role] + delta_pruning_margin;
            if (at_most <= alpha) {
                best = std::max(best, at_most);
                continue;
            }
        }
        play(move);
        const auto ruled = score_by_rule(ply + 1);
        best = std::max(best, ruled ? -*ruled : -quiesce(ply + 1, -beta, -std::max(alpha, best)));
        undo();
        if (best >= beta) break;
    }
    return best;
}

void ClassicSearch::play(Move move) {
    played_moves_.push_back(position_.play(move));
    table_.prefetch(position_.key());
}

void ClassicSearch::undo() {
    position_.undo(played_moves_.back());
    played_moves_.pop_back();
}

}  // namespace qiguan::xiangqi
