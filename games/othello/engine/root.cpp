#include "games/othello/engine/root.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numbers>

#include "games/othello/rules/notation.h"
#include "search/softmax_choice.h"

namespace qiguan::othello {
namespace {

// Solving takes over once the search is this many plies short of the end. Matches found sooner no better.
constexpr int solver_head_start = 4;
// By selectivity: with fewer empty squares than this, skip the round, since the next one is cheap enough.
constexpr std::array<int, 3> worth_a_round_from{20, 17, 23};
// The half-width of the first aspiration window.
constexpr int first_aspiration = 2 * one_disc;
constexpr std::size_t longest_line = 12;

// The fewer squares are left, the more a lead is worth.
Score score_from(int hundredths, bool exact, int empties) {
    const double lead = static_cast<double>(hundredths) / one_disc;
    if (exact) return {.expectation = lead > 0 ? 1 : lead < 0 ? 0 : 0.5, .lead = lead, .exact = true};
    constexpr double base_scale = 3;
    constexpr double scale_per_empty = 0.1;
    return {.expectation = search::expectation_of(lead, base_scale + scale_per_empty * empties),
            .lead = lead};
}

}  // namespace

Root::Root(const Board& board, Goal goal, Searcher& searcher, NodeCounter& counter, Random random)
    : board_(board), empties_(count(board.empty())), goal_(goal), searcher_(searcher), counter_(counter) {
    for (const Square square : Each{board.moves()})
        moves_.push_back({square, -searcher.search(board.after(square), 0, -infinite_score, infinite_score)});
    random.shuffle(moves_);
    std::ranges::stable_sort(moves_, std::greater{}, &RootMove::score);
}

bool Root::deepen() {
    const Solving solving = next_round();
    const Square best = moves_.front().square;
    if (!search_moves(solving)) return false;
    steady_rounds_ = moves_.front().square == best ? steady_rounds_ + 1 : 0;
    ++depth_;
    selectivity_ = solving;
    return true;
}

std::optional<int> Root::confidence() const {
    if (solved()) return std::nullopt;
    const int deviations =
        selectivity_ ? solver_deviations[static_cast<int>(*selectivity_)] : midgame_deviations;
    return static_cast<int>(std::lround(100 * std::erf(deviations / 100.0 / std::numbers::sqrt2)));
}

Root::Solving Root::next_round() const {
    // No search can improve on a wipe-out, so all that is left is to prove it.
    if (goal_.is_only_the_best() && moves_.front().score > largest_evaluation) return Selectivity::exact;
    if (empties_ > depth_ + 1 + std::min(depth_ + 1, solver_head_start)) return std::nullopt;
    std::size_t round = selectivity_ ? static_cast<std::size_t>(*selectivity_) + 1 : 0;
    while (round < worth_a_round_from.size() && empties_ < worth_a_round_from[round]) ++round;
    return static_cast<Selectivity>(round);
}

bool Root::search_moves(Solving solving) {
    // An unfinished iteration can still improve the best move, but would leave several lines with
    // incomparable scores.
    const bool keeps_partial = goal_.is_only_the_best();
    for (int place = 0; RootMove & move : moves_) move.place = place++;
    std::vector<RootMove> ranked;
    for (auto next = moves_.begin(), deferred = moves_.end(); next != moves_.end();) {
        RootMove move = *next;
        const bool must_score = std::ssize(ranked) < goal_.best || move.square == goal_.also;
        const int alpha = must_score ? -infinite_score : ranked[goal_.best - 1].score;
        // A move that another thread is testing goes last.
        if (!must_score && !solving && next < deferred &&
            searcher_.is_busy(board_.after(move.square), depth_, -alpha - 1, -alpha)) {
            std::rotate(next, next + 1, moves_.end());
            --deferred;
            continue;
        }
        ++next;
        const bool better = !must_score && beats(move, alpha, solving) && !counter_.stopped();
        const int score = must_score || better ? score_of(move, alpha, solving) : alpha;
        if (counter_.stopped()) {
            if (better) ranked.insert(ranked.begin(), {move.square, alpha});
            break;
        }
        move.has_exact_score = score > alpha;
        move.score = move.has_exact_score ? score : std::min(move.score, alpha);
        move.solving = solving;
        // Moves that were only shown to be worse keep their order, behind the others.
        const auto worse = [&](const RootMove& other) {
            if (move.has_exact_score) return !other.has_exact_score || other.score < move.score;
            return !other.has_exact_score && other.place > move.place;
        };
        ranked.insert(std::ranges::find_if(ranked, worse), move);
    }
    if (!counter_.stopped() || keeps_partial) std::ranges::copy(ranked, moves_.begin());
    return !counter_.stopped();
}

bool Root::beats(const RootMove& move, int alpha, Solving solving) {
    const Board next = board_.after(move.square);
    if (!solving) return -searcher_.search(next, depth_, -alpha - 1, -alpha) > alpha;
    const int discs = alpha / one_disc;
    return -searcher_.solve(next, -discs - 1, -discs, -discs, *solving) > discs;
}

// The move's score, if that is above `alpha`.
int Root::score_of(const RootMove& move, int alpha, Solving solving) {
    const Board next = board_.after(move.square);
    int score = std::max(move.score, alpha);
    if (solving)
        return -one_disc *
               searcher_.solve(next, -square_count - 1, -alpha / one_disc, -score / one_disc, *solving);
    for (int width = first_aspiration;; width *= 2) {
        const int low = std::max(score - width, alpha);
        const int high = std::min(score + width, infinite_score);
        score = -searcher_.search(next, depth_, -high, -low);
        if (counter_.stopped() || (score < high && (score > low || low == alpha))) return score;
        score = std::max(score, alpha);
    }
}

std::vector<PrincipalVariation> Root::lines() const {
    std::vector<PrincipalVariation> lines;
    for (const RootMove& move : moves_)
        if (std::ssize(lines) < goal_.best || move.square == goal_.also)
            lines.push_back({principal_variation(move),
                             score_from(move.score, move.solving == Selectivity::exact, empties_)});
    return lines;
}

std::vector<std::string> Root::principal_variation(const RootMove& move) const {
    const std::size_t length = move.solving ? longest_line : std::min<std::size_t>(depth_, longest_line);
    std::vector<std::string> actions;
    Board board = board_;
    for (Square square = move.square; square != Square::none && (board.moves() & bit(square));) {
        actions.push_back(square_name(square));
        if (actions.size() == length) break;
        board = board.after(square);
        if (!board.moves()) board = board.after_pass();
        square = searcher_.best_move(board, move.solving.has_value());
    }
    return actions;
}

}  // namespace qiguan::othello
