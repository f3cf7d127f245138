// The loop over a position's moves: which are skipped, which are cut short, and which are followed further.
#include <cmath>

#include "games/xiangqi/engine/material.h"
#include "games/xiangqi/engine/neural/search.h"

namespace qiguan::xiangqi {
namespace {

constexpr int ply_parts = 1024;  // reductions are added up in fractions of a ply
constexpr int merit_per_ply = 11'000;

constexpr int deepest_futility = 8;
constexpr int futility_margin = 110;
constexpr int futility_per_depth = 85;
constexpr int deepest_bad_merit = 4;
constexpr int bad_merit_per_depth = -4000;
constexpr int quiet_loss_per_square_depth = 22;
constexpr int capture_loss_per_depth = 110;

constexpr int shallowest_singular = 6;
constexpr int double_extension_margin = 18;
constexpr int most_double_extensions = 6;
constexpr int shallowest_claim = 2;
constexpr int likely_cutoffs = 3;

constexpr int bonus_per_depth = 260;
constexpr int largest_bonus = 2200;

// 32 times the natural logarithm, so that a product of two is in parts of a ply.
const auto logarithms = [] {
    std::array<int, most_moves + 1> table{};
    for (std::size_t number = 1; number < table.size(); ++number)
        table[number] = static_cast<int>(32 * std::log(number));
    return table;
}();

int usual_reduction(int depth, int order) {
    return ply_parts * 3 / 4 + logarithms[depth] * logarithms[order] * 7 / 16;
}

}  // namespace

int NeuralSearch::root_reduction(Move move, int depth, int tried) const {
    if (depth < 3 || tried < 3 || position_.at(move.to) || Checks(position_).given_by(move)) return 0;
    return std::min(usual_reduction(depth, tried) / ply_parts - 1, depth - 2);
}

void NeuralSearch::search_moves(Node& node) {
    const Context sequels = context(node.ply);
    const Checks checks(position_);
    StagedPicker picker(position_, node.checkers, lessons_, sequels, node.known ? node.known->move : Move{},
                        frame(node.ply).killer);
    search::FixedList<Candidate, 16> postponed;
    MoveList failures;
    const auto settles_node = [&](const Candidate& candidate, bool may_wait) {
        Claim claim(node.depth >= shallowest_claim && candidate.order > 1 ? team_ : nullptr, position_,
                    candidate.move, node.depth);
        if (claim.taken() && may_wait) {
            postponed.push_back(candidate);
            return false;
        }
        if (claim.ceiling() <= node.alpha) {
            node.score = std::max(node.score, claim.ceiling());
            return false;
        }
        const int alpha = node.alpha;
        claim.take();
        const bool settled = search_move(node, candidate);
        claim.release(node.score <= alpha && !stopped_ ? node.score : unreachable_score);
        if (candidate.move != node.best) failures.push_back(candidate.move);
        return settled;
    };

    bool done = false;
    while (const Move move = done ? Move{} : picker.next()) {
        if (move == node.excluded) continue;
        const bool quiet = !position_.at(move.to);
        const int merit =
            quiet ? lessons_.quiet_merit(position_, sequels, move) : lessons_.capture_merit(position_, move);
        const Candidate candidate{move, quiet, checks.given_by(move), merit, ++node.tried};
        if (node.score > -decisive_score && is_futile(node, candidate, picker)) continue;
        // While a cut-off is likely, work on a later move would be wasted, so threads stay together.
        const bool all_needed = !node.expects_cutoff || candidate.order > likely_cutoffs;
        done = settles_node(candidate, all_needed && !postponed.full());
    }
    for (const Candidate& candidate : postponed) done = done || settles_node(candidate, false);

    // Without a move it has lost, in check or not.
    if (node.tried == 0) node.score = node.excluded ? node.alpha : node.ply - mate_score;
    if (node.best && !stopped_) learn(node, failures);
}

// Whether a move is so unlikely to matter, this near the horizon, that it is not worth a look.
bool NeuralSearch::is_futile(Node& node, const Candidate& candidate, StagedPicker& picker) const {
    const int depth = node.depth;
    if (candidate.order >= (4 + depth * depth) * (node.improving ? 3 : 2) / 2) picker.skip_quiet_moves();
    if (!candidate.quiet || candidate.checks)
        return !loses_at_most(position_, candidate.move,
                              capture_loss_per_depth * depth * (candidate.checks ? 2 : 1));

    if (depth <= deepest_bad_merit && candidate.merit < bad_merit_per_depth * depth) return true;
    const int reduced = std::max(
        depth - usual_reduction(depth, candidate.order) / ply_parts + candidate.merit / merit_per_ply, 0);
    const int at_most = node.evaluation + futility_margin + futility_per_depth * reduced;
    if (!node.in_check && reduced <= deepest_futility && at_most <= node.alpha) return true;
    return !loses_at_most(position_, candidate.move, quiet_loss_per_square_depth * reduced * reduced);
}

// Returns whether the position needs no more moves. The first is expected to be the best, and the others
// only have to be proved worse.
bool NeuralSearch::search_move(Node& node, const Candidate& candidate) {
    const Move move = candidate.move;
    int depth = node.depth - 1;
    if (node.known && move == node.known->move) {
        const auto extension = singular_extension(node);
        if (!extension) return true;
        depth += *extension;
    }
    const int cut = candidate.order > 1 && node.depth >= 2
                        ? std::clamp(reduction(node, candidate), 0, std::max(depth - 1, 0))
                        : 0;

    play(move);
    int score = node.alpha + 1;
    if (cut > 0) score = reply(node, depth - cut, node.alpha, node.alpha + 1, true);
    if (score > node.alpha && (candidate.order > 1 || !node.principal))
        score = reply(node, depth, node.alpha, node.alpha + 1, !node.expects_cutoff);
    if (score > node.alpha && node.principal) score = reply(node, depth, node.alpha, node.beta, false);
    undo();
    frame(node.ply).double_extensions = frame(node.ply - 1).double_extensions;
    if (stopped_) return true;

    node.score = std::max(node.score, score);
    if (score <= node.alpha) return false;
    node.alpha = score;
    node.best = move;
    if (node.principal) extend_line(node.ply, move);
    if (score >= node.beta) ++frame(node.ply).cutoffs;
    return score >= node.beta;
}

// The table's move is followed further if no other comes near it. If another beats the window as well,
// the position is settled: that sets the score, and returns nothing.
std::optional<int> NeuralSearch::singular_extension(Node& node) {
    const Finding& known = *node.known;
    const bool at_least = known.bound == search::Bound::lower || known.bound == search::Bound::exact;
    if (node.depth < shallowest_singular || node.ply >= 2 * root_depth_ || !at_least ||
        known.depth < node.depth - 3 || is_decisive(known.score))
        return 0;

    const int bar = known.score - node.depth * 3 / 2;
    const int others = visit({(node.depth - 1) / 2, node.ply, bar - 1, bar, node.expects_cutoff, known.move});
    lines_[node.ply].clear();
    if (others < bar) {
        int& doubles = frame(node.ply).double_extensions;
        if (node.principal || others >= bar - double_extension_margin || doubles >= most_double_extensions)
            return 1;
        ++doubles;
        return 2;
    }
    if (bar >= node.beta) {
        node.score = bar;
        node.depth = (node.depth - 1) / 2;
        return std::nullopt;
    }
    if (known.score >= node.beta) return -2;
    return node.expects_cutoff ? -1 : 0;
}

int NeuralSearch::reduction(const Node& node, const Candidate& candidate) const {
    const bool best_was_capture = node.known && node.known->move && position_.at(node.known->move.to);
    const auto plies = [](bool holds, double count) {
        return holds ? static_cast<int>(count * ply_parts) : 0;
    };
    const int parts = usual_reduction(node.depth, candidate.order) + plies(node.expects_cutoff, 1.5) +
                      plies(!node.improving, 0.5) + plies(best_was_capture && candidate.quiet, 0.75) +
                      plies(frame(node.ply + 1).cutoffs > 3, 0.75) - plies(node.was_principal, 1) -
                      plies(!candidate.quiet, 1) - plies(candidate.checks, 1) -
                      plies(candidate.move == frame(node.ply).killer, 1) -
                      candidate.merit * ply_parts / merit_per_ply;
    return parts / ply_parts;
}

// Rewards the best move, and marks down those that were tried in vain.
void NeuralSearch::learn(const Node& node, const MoveList& failures) {
    const int bonus = std::min(bonus_per_depth * node.depth - bonus_per_depth / 2, largest_bonus);
    const Context sequels = context(node.ply);
    const bool quiet = !position_.at(node.best.to);
    if (quiet) {
        frame(node.ply).killer = node.best;
        lessons_.teach_quiet(position_, sequels, node.best, bonus);
    } else {
        lessons_.capture_merit(position_, node.best).add(bonus);
    }
    for (const Move move : failures) {
        if (position_.at(move.to))
            lessons_.capture_merit(position_, move).add(-bonus);
        else if (quiet)
            lessons_.teach_quiet(position_, sequels, move, -bonus);
    }
}

}  // namespace qiguan::xiangqi
