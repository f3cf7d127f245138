#include "games/xiangqi/engine/search.h"

#include <algorithm>

#include "games/xiangqi/rules/movegen.h"

namespace qiguan::xiangqi {

Search::Search(const History& history, search::Limiter& limiter)
    : position_(history.position()),
      steps_(history.steps().begin(), history.steps().end()),
      limiter_(limiter) {
    steps_.reserve(steps_.size() + deepest_ply);
}

void Search::glance() {
    for (const Move move : legal_moves(position_)) {
        play(move);
        const auto ruled = score_by_rule(1);
        root_moves_.push_back(
            {{move}, legal_moves(position_).empty() ? mate_score - 1 : -ruled.value_or(judge())});
        undo();
    }
    std::ranges::stable_sort(root_moves_, std::greater(), &RootMove::score);
}

bool Search::deepen(int depth, std::size_t lines, Move also) {
    root_depth_ = depth;
    lines = std::min(lines, root_moves_.size());
    // Scores of different depths must not be compared, so unfinished work on several lines is dropped.
    const std::vector<RootMove> before = lines > 1 || also ? root_moves_ : std::vector<RootMove>();
    for (std::size_t first = 0; first < lines && !stopped_; ++first) rank_from(first, depth);

    for (std::size_t index = lines; index < root_moves_.size() && !stopped_; ++index) {
        RootMove& root = root_moves_[index];
        if (root.line.front() != also) continue;
        const int score = search_root_move(root, depth, -unreachable_score, unreachable_score);
        keep_line(root, std::min(score, root_moves_[lines - 1].score));
    }
    if (!stopped_)
        std::ranges::stable_sort(std::span(root_moves_).first(lines), std::greater(), &RootMove::score);
    else if (!before.empty())
        root_moves_ = before;
    if (team_ != nullptr && (!stopped_ || team_->has_finished(depth))) {
        team_->agree(depth, root_moves_);
        stopped_ = false;
    }
    return !stopped_;
}

// Brings the best of the moves from `first` on to that place. A search is quickest in a narrow window
// about the score that it expects, which is widened for as long as the score falls outside.
void Search::rank_from(std::size_t first, int depth) {
    const int expected = root_moves_[first].score;
    int width = is_decisive(expected) ? whole_window : window(depth);
    int alpha = std::max(expected - width, -unreachable_score);
    int beta = std::min(expected + width, unreachable_score);
    for (int cut = 0;; width += width / 2) {
        const int score = rank_within(first, std::max(depth - cut, 1), alpha, beta);
        if (stopped_ || (score > alpha && score < beta)) return;
        if (is_decisive(score)) width = whole_window;
        if (score <= alpha) {
            beta = (alpha + beta + 1) / 2;
            alpha = std::max(score - width, -unreachable_score);
            cut = 0;
        } else {
            beta = std::min(score + width, unreachable_score);
            cut = width < whole_window ? 1 : 0;  // good news needs less proof
        }
    }
}

int Search::rank_within(std::size_t first, int depth, int alpha, int beta) {
    const auto moves = std::span(root_moves_).subspan(first);
    search::FixedList<std::pair<Move, int>, 2 * most_moves> queue;  // each with how many came before it
    for (const RootMove& root : moves) queue.push_back({root.line.front(), static_cast<int>(queue.size())});

    int best = -unreachable_score;
    for (std::size_t index = 0; index < queue.size() && best < beta; ++index) {
        const auto [move, tried] = queue[index];
        Claim claim(tried > 0 ? team_ : nullptr, position_, move, depth);
        if (claim.taken() && index < moves.size()) {
            queue.push_back({move, tried});
            continue;
        }
        const auto root =
            std::ranges::find(moves, move, [](const RootMove& one) { return one.line.front(); });
        int score = claim.ceiling();
        if (score > alpha) {
            claim.take();
            score = try_root_move(*root, tried, depth, alpha, beta);
            claim.release(score <= alpha && !stopped_ ? score : unreachable_score);
        }
        if (stopped_) break;
        best = std::max(best, score);
        if (score <= alpha) continue;
        alpha = score;
        keep_line(*root, score);
        std::rotate(moves.begin(), root, root + 1);
    }
    return best;
}

// The first move is expected to be the best, and the others only have to be proved worse.
int Search::try_root_move(RootMove& root, int tried, int depth, int alpha, int beta) {
    int score = alpha + 1;
    if (tried > 0) {
        const int reduction = root_reduction(root.line.front(), depth, tried);
        if (reduction > 0) score = search_root_move(root, depth - reduction, alpha, alpha + 1);
        if (score > alpha) score = search_root_move(root, depth, alpha, alpha + 1);
    }
    return score > alpha ? search_root_move(root, depth, alpha, beta) : score;
}

int Search::search_root_move(RootMove& root, int depth, int alpha, int beta) {
    const std::uint64_t before = nodes_;
    play(root.line.front());
    const int score = -search(depth - 1, 1, -beta, -alpha);
    undo();
    root.nodes += nodes_ - before;
    return score;
}

void Search::keep_line(RootMove& root, int score) const {
    root.score = score;
    root.line.resize(1);
    root.line.insert(root.line.end(), lines_[1].begin(), lines_[1].end());
    std::reverse(root.line.begin() + 1, root.line.end());
}

void Search::extend_line(int ply, Move move) {
    lines_[ply].clear();
    for (const Move later : lines_[ply + 1]) lines_[ply].push_back(later);
    lines_[ply].push_back(move);
}

// The first repetition is judged as the last would be: what gains nothing once gains nothing twice.
std::optional<int> Search::score_by_rule(int ply) {
    if (const auto cycle = find_cycle(position_, steps_, 2); !cycle.empty()) {
        const Ruling ruling = judge_cycle(position_, cycle);
        // But an opponent who has repeated only once in the game may still vary, so that is no win yet.
        const bool premature = ruling.loser && std::ssize(cycle) >= ply &&
                               find_cycle(position_, steps_, 3).empty() &&
                               (*ruling.loser == position_.turn()) == (ply % 2 == 1);
        if (!premature) {
            ++rulings_;
            if (!ruling.loser) return 0;
            return *ruling.loser == position_.turn() ? ply - repetition_win : repetition_win - ply;
        }
    }
    if (position_.quiet_plies() < quiet_ply_limit && position_.attacking_pieces() != 0) return std::nullopt;
    ++rulings_;
    return legal_moves(position_).empty() ? ply - mate_score : 0;
}

}  // namespace qiguan::xiangqi
