#include "games/xiangqi/engine/classic/search.h"

#include <algorithm>

#include "games/xiangqi/engine/classic/evaluation.h"
#include "games/xiangqi/engine/material.h"

namespace qiguan::xiangqi {
namespace {

using search::Bound;

constexpr int futile_depth = 3;
constexpr int futility_per_ply = 110;
constexpr int capture_margin = 200;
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
    bool principal;  // its exact score matters, not only which side of the window it falls on
    bool in_check;
    int evaluation = 0;
    Move best{};
};

ClassicSearch::ClassicSearch(const History& history, Table& table, search::Limiter& limiter)
    : Search(history, limiter), table_(table) {}

int ClassicSearch::judge() {
    return evaluate(position_);
}

int ClassicSearch::search(int depth, int ply, int alpha, int beta) {
    lines_[ply].clear();
    if (const auto score = score_by_rule(ply)) return *score;
    Node node{depth, ply, alpha, beta, beta - alpha > 1, position_.in_check()};
    // Most mates in Xiangqi are long runs of checks, so a check costs no depth, up to a point.
    if (node.in_check && ply < 3 * root_depth_) ++node.depth;
    if (node.depth <= 0 || ply >= deepest_ply - 1) return quiesce(ply, alpha, beta);
    if (!count_node()) return 0;
    if (alpha >= mate_score - ply - 1) return alpha;  // a quicker mate is already known
    if (beta <= ply - mate_score) return beta;

    const auto entry = table_.find(position_.key());
    if (entry) {
        const int score = shift_mate(entry->score, -ply);
        if (!node.principal && entry->depth >= node.depth && settles(entry->bound, score, beta)) return score;
        node.best = entry->move;
    }
    node.evaluation = entry ? entry->evaluation : evaluate(position_);
    if (const auto score = prune(node)) return *score;

    const std::uint64_t rulings_before = rulings_;
    const int score = search_moves(node);
    if (stopped_) return 0;

    Bound bound = score >= beta ? Bound::lower : score > alpha ? Bound::exact : Bound::upper;
    // A repetition's verdict belongs to the way here, and another way may not share it.
    if ((score == 0 || decided_by_repetition(score)) && rulings_ != rulings_before) bound = Bound::none;
    table_.store(position_.key(),
                 {node.best, static_cast<std::int16_t>(shift_mate(score, ply)),
                  static_cast<std::int16_t>(node.evaluation), static_cast<std::int8_t>(node.depth), bound});
    return score;
}

// A score, if the side to move stands so well that its moves need no search.
std::optional<int> ClassicSearch::prune(const Node& node) {
    if (node.principal || node.in_check || node.evaluation < node.beta || is_decisive(node.beta))
        return std::nullopt;
    // With only soldiers and guards left, having to move can be what loses.
    if ((position_.officers() & position_.pieces(position_.turn())) == 0) return std::nullopt;
    if (node.depth <= futile_depth && node.evaluation - futility_per_ply * node.depth >= node.beta)
        return node.evaluation;
    if (node.depth < 2 || !steps_.back().move) return std::nullopt;

    play(Move{});
    const int score = -search(node.depth - 3 - node.depth / 5, node.ply + 1, -node.beta, 1 - node.beta);
    undo();
    if (score < node.beta) return std::nullopt;
    return score < decisive_score ? score : node.beta;
}

int ClassicSearch::search_moves(Node& node) {
    MovePicker picker(position_, whole_board, node.best, memory_, node.ply);
    MoveList quiet_moves;
    int best = node.ply - mate_score;  // without a move it has lost, in check or not
    int tried = 0;
    const bool hopeless = node.evaluation + futility_per_ply * node.depth <= node.alpha;
    while (const Move move = picker.next()) {
        const bool quiet = !position_.at(move.to);
        play(move);
        ++tried;
        const bool dull = (quiet || picker.loses_material()) && !node.in_check && !position_.in_check();
        if (dull && !node.principal && node.depth <= futile_depth && best > -decisive_score &&
            (hopeless || tried > 6 + 5 * node.depth * node.depth)) {
            undo();
            if (hopeless) best = std::max(best, node.evaluation + futility_per_ply * node.depth);
            continue;
        }

        // The first move is expected to be the best, and the others only have to be proved worse.
        const int depth = node.depth - 1;
        const auto probe = [&](int plies) {
            return -search(plies, node.ply + 1, -node.alpha - 1, -node.alpha);
        };
        int score = node.alpha + 1;
        if (dull && tried > late_move && depth >= 2)
            score = probe(std::max(1, depth - reduction_for(node.depth, tried) + (node.principal ? 1 : 0)));
        if (score > node.alpha && (tried > 1 || !node.principal)) score = probe(depth);
        if (score > node.alpha && node.principal)
            score = -search(depth, node.ply + 1, -node.beta, -node.alpha);
        undo();
        if (stopped_) return 0;

        best = std::max(best, score);
        if (score > node.alpha) {
            node.alpha = score;
            node.best = move;
            if (node.principal) extend_line(node.ply, move);
        }
        if (score >= node.beta) {
            if (quiet) memory_.reward(position_, move, quiet_moves, node.depth, node.ply);
            break;
        }
        if (quiet) quiet_moves.push_back(move);
    }
    return best;
}

// Plays out the captures, so that no position is judged in the middle of an exchange.
int ClassicSearch::quiesce(int ply, int alpha, int beta) {
    if (!count_node()) return 0;
    if (ply >= deepest_ply - 1) return evaluate(position_);
    const bool in_check = position_.in_check();
    const int standing = in_check ? ply - mate_score : evaluate(position_);
    if (standing >= beta) return standing;

    int best = standing;
    const Bitboard targets = in_check ? whole_board : position_.pieces(other(position_.turn()));
    MovePicker picker(position_, targets, Move{}, memory_, ply);
    while (const Move move = picker.next()) {
        if (!in_check) {
            if (picker.loses_material()) break;
            const int at_most = standing + role_values[position_.at(move.to).role] + capture_margin;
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
    steps_.push_back(position_.play(move));
    table_.prefetch(position_.key());
}

void ClassicSearch::undo() {
    position_.undo(steps_.back());
    steps_.pop_back();
}

}  // namespace qiguan::xiangqi
