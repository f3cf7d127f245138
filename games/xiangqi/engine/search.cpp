#include "games/xiangqi/engine/search.h"

#include <algorithm>
#include <functional>
#include <span>

#include "core/base/random.h"
#include "games/xiangqi/rules/movegen.h"

namespace qiguan::xiangqi {
namespace {

constexpr int shallowest_ranking_by_nodes = 3;

// For `side`, of a repetition at `ply`.
int score_of(const Ruling& ruling, Color side, int ply) {
    if (!ruling.loser) return 0;
    return *ruling.loser == side ? ply - repetition_win : repetition_win - ply;
}

}  // namespace

Search::Search(const History& history, search::Limiter& limiter)
    : position_(history.position()),
      played_moves_(history.played_moves().begin(), history.played_moves().end()),
      limiter_(limiter) {
    played_moves_.reserve(played_moves_.size() + deepest_ply);
}

void Search::join_group(ThreadGroup* group) {
    group_ = group;
    if (group != nullptr) tasks_.emplace(group->claims());
}

// The task around it is part of the key, since a score by repetition depends on the path.
std::uint64_t Search::key_of(const Task& task) const {
    std::uint64_t details = 0;
    for (const int byte : {root_depth_, task.depth, int{task.move.from}, int{task.move.to}})
        details = details << 8 | static_cast<std::uint8_t>(byte);
    for (const int bound : {task.alpha, task.beta})
        details = details << 16 | static_cast<std::uint16_t>(bound);
    return derive_seed(position_.key() + tasks_->innermost(), details);
}

void Search::list_root_moves() {
    for (const Move move : legal_moves(position_)) {
        play(move);
        const auto ruled = score_by_rule(1);
        root_moves_.push_back(
            {{move}, legal_moves(position_).empty() ? mate_score - 1 : -ruled.value_or(evaluate())});
        undo();
    }
    std::ranges::stable_sort(root_moves_, std::greater(), &RootMove::score);
}

bool Search::deepen(int depth, std::size_t lines, Move also) {
    root_depth_ = depth;
    lines = std::min(lines, root_moves_.size());
    // Scores of different depths must not be compared, so unfinished work on several lines is dropped.
    const std::vector<RootMove> before = lines > 1 || also ? root_moves_ : std::vector<RootMove>();
    for (std::size_t first = 0; first < lines && !stopped_; ++first) aspiration_search(first, depth);

    for (std::size_t index = lines; index < root_moves_.size() && !stopped_; ++index) {
        RootMove& root = root_moves_[index];
        if (root.line.front() != also) continue;
        const int score = search_root_move(root, depth, -infinite_score, infinite_score);
        set_root_result(root, std::min(score, root_moves_[lines - 1].score));
    }
    if (!stopped_) {
        std::ranges::stable_sort(std::span(root_moves_).first(lines), std::greater(), &RootMove::score);
        if (depth >= shallowest_ranking_by_nodes) rank_by_nodes(lines);
    } else if (!before.empty()) {
        root_moves_ = before;
    }
    if (group_ != nullptr && (!stopped_ || group_->has_finished(depth))) {
        group_->finish(depth, root_moves_);
        stopped_ = false;
    }
    return !stopped_;
}

// The moves from `first` on have no exact scores, but one that was harder to refute is more likely to be
// good.
void Search::rank_by_nodes(std::size_t first) {
    if (group_ != nullptr)
        for (RootMove& root : root_moves_) root.nodes = group_->nodes_of(root.line.front());
    std::ranges::stable_sort(std::span(root_moves_).subspan(first), std::greater(), &RootMove::nodes);
}

// Moves the best of the root moves from `first` on into that place. The aspiration window starts narrow
// around the previous score, and widens until the score falls inside it.
void Search::aspiration_search(std::size_t first, int depth) {
    const int expected = root_moves_[first].score;
    int width = is_decisive(expected) ? full_window : aspiration_width(depth);
    int alpha = std::max(expected - width, -infinite_score);
    int beta = std::min(expected + width, infinite_score);
    for (int cut = 0;; width += width / 2) {
        const int score = search_root(first, std::max(depth - cut, 1), alpha, beta);
        if (stopped_ || (score > alpha && score < beta)) return;
        if (is_decisive(score)) width = full_window;
        if (score <= alpha) {
            beta = (alpha + beta + 1) / 2;
            alpha = std::max(score - width, -infinite_score);
            cut = 0;
        } else {
            beta = std::min(score + width, infinite_score);
            cut = width < full_window ? 1 : 0;  // re-search a fail high one ply shallower
        }
    }
}

int Search::search_root(std::size_t first, int depth, int alpha, int beta) {
    const auto moves = std::span(root_moves_).subspan(first);
    MoveList ranking;
    for (const RootMove& root : moves) ranking.push_back(root.line.front());

    int best = -infinite_score;
    const auto task_of = [&](int tried) { return Task{ranking[tried], depth, 0, alpha, beta}; };
    const auto is_deferred = [&](int tried) { return tried > 0 && is_taken(task_of(tried)); };
    const auto ends_search = [&](int tried) {
        const auto root =
            std::ranges::find(moves, ranking[tried], [](const RootMove& one) { return one.line.front(); });
        const int score =
            share(task_of(tried), [&] { return try_root_move(*root, tried, depth, alpha, beta); });
        if (stopped_) return true;
        best = std::max(best, score);
        if (score <= alpha) return false;
        alpha = score;
        set_root_result(*root, score);
        std::rotate(moves.begin(), root, root + 1);
        return score >= beta;
    };
    search::DeferredMoves<int> deferred;
    for (int tried = 0; tried < std::ssize(ranking); ++tried)
        if (deferred.offer(tried, is_deferred, ends_search)) return best;
    deferred.finish(ends_search);
    return best;
}

// Principal variation search: moves after the first get a null window, and a re-search if they beat it.
int Search::try_root_move(RootMove& root, int tried, int depth, int alpha, int beta) {
    int score = alpha + 1;
    if (tried > 0) {
        const int reduction = root_reduction(root.line.front(), depth, tried);
        if (reduction > 0) score = search_root_move(root, depth - reduction, alpha, alpha + 1);
        if (score > alpha && reduction > 0) call_for_help();
        if (score > alpha) score = search_root_move(root, depth, alpha, alpha + 1);
        if (score > alpha) call_for_help();
    }
    return score > alpha ? search_root_move(root, depth, alpha, beta) : score;
}

int Search::search_root_move(RootMove& root, int depth, int alpha, int beta) {
    const std::uint64_t before = nodes_;
    play(root.line.front());
    int score = -search(depth - 1, 1, -beta, -alpha);
    if (score > alpha && !stopped_) score = after_repeating_replies(score);
    undo();
    root.nodes += nodes_ - before;
    if (group_ != nullptr) group_->nodes_of(root.line.front()) += nodes_ - before;
    return score;
}

// Lowers the score of the root move just played, if a reply ends the game by repetition and gets the opponent
// more. The search prunes a reply that looks bad, such as one that leaves a piece to be captured.
int Search::after_repeating_replies(int score) {
    const bool is_over = position_.plies_since_capture() >= no_capture_limit ||
                         !find_cycle(position_, played_moves_, deciding_occurrence).empty();
    if (is_over) return score;
    for (const auto& [reply, ruling] : deciding_moves(position_, played_moves_)) {
        const int ruled = score_of(ruling, other(position_.turn()), 2);
        if (ruled >= score) continue;
        score = ruled;
        pv_[1].clear();
        pv_[1].push_back(reply);
    }
    return score;
}

void Search::set_root_result(RootMove& root, int score) const {
    root.score = score;
    root.line.resize(1);
    root.line.insert(root.line.end(), pv_[1].begin(), pv_[1].end());
    std::reverse(root.line.begin() + 1, root.line.end());
}

void Search::update_pv(int ply, Move move) {
    pv_[ply].clear();
    for (const Move later : pv_[ply + 1]) pv_[ply].push_back(later);
    pv_[ply].push_back(move);
}

// Scores a position that ends the game by repetition, the move limit or lack of attackers. A first repetition
// is scored like the third, since what gains nothing once gains nothing twice.
std::optional<int> Search::score_by_rule(int ply) {
    if (const auto cycle = find_cycle(position_, played_moves_, 2); !cycle.empty()) {
        const auto deciding = find_cycle(position_, played_moves_, deciding_occurrence);
        const Ruling ruling = judge_cycle(position_, deciding.empty() ? cycle : deciding);
        // An opponent who has repeated only once in the actual game may still deviate, so that is no win yet.
        const bool premature = ruling.loser && std::ssize(cycle) >= ply && deciding.empty() &&
                               (*ruling.loser == position_.turn()) == (ply % 2 == 1);
        if (!premature) {
            ++path_dependent_scores_;
            return score_of(ruling, position_.turn(), ply);
        }
    }
    if (position_.plies_since_capture() < no_capture_limit && position_.attacking_pieces() != 0)
        return std::nullopt;
    ++path_dependent_scores_;
    return legal_moves(position_).empty() ? ply - mate_score : 0;
}

}  // namespace qiguan::xiangqi
