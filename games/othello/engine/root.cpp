#include "games/othello/engine/root.h"

#include <algorithm>
#include <functional>

#include "games/othello/rules/notation.h"
#include "search/softmax_choice.h"

namespace qiguan::othello {
namespace {

// The first round of solving costs about as much as a search that stops this many plies short of the end.
constexpr int solver_head_start = 10;
// By certainty: with fewer empty squares than this, the next round is cheap enough to skip this one.
constexpr std::array<int, 3> worth_a_round_from{20, 17, 23};
// How far from its last score a move's next one is first looked for.
constexpr int first_aspiration = 2 * one_disc;
constexpr std::size_t longest_line = 12;

// A lead is surer the fewer squares are left to overturn it.
Score score_from(int hundredths, bool exact, int empties) {
    const double lead = static_cast<double>(hundredths) / one_disc;
    if (exact) return {.expectation = lead > 0 ? 1 : lead < 0 ? 0 : 0.5, .lead = lead, .exact = true};
    constexpr double base_scale = 3;
    constexpr double scale_per_empty = 0.1;
    return {.expectation = search::expectation_of(lead, base_scale + scale_per_empty * empties),
            .lead = lead};
}

}  // namespace

Root::Root(const Board& board, Wanted wanted, Searcher& searcher, Effort& effort, Random random)
    : board_(board), empties_(count(board.empty())), wanted_(wanted), searcher_(searcher), effort_(effort) {
    for (const Square square : Each{board.moves()})
        moves_.push_back(
            {square, -searcher.search(board.after(square), 0, -beyond_any_score, beyond_any_score)});
    random.shuffle(moves_);
    std::ranges::stable_sort(moves_, std::greater{}, &Ranked::score);
}

bool Root::deepen() {
    const Solving solving = next_round();
    if (!rank(solving)) return false;
    ++depth_;
    certainty_ = solving;
    return true;
}

Root::Solving Root::next_round() const {
    if (empties_ > depth_ + 1 + std::min(depth_ + 1, solver_head_start)) return std::nullopt;
    std::size_t round = certainty_ ? static_cast<std::size_t>(*certainty_) + 1 : 0;
    while (round < worth_a_round_from.size() && empties_ < worth_a_round_from[round]) ++round;
    return static_cast<Certainty>(round);
}

bool Root::rank(Solving solving) {
    // Half a round still improves on one best move, but it would leave several scores incomparable.
    const bool half_counts = wanted_.best == 1 && wanted_.also == Square::none;
    std::vector<Ranked> ranked;
    for (Ranked move : moves_) {
        const bool must_score = std::ssize(ranked) < wanted_.best || move.square == wanted_.also;
        const int floor = must_score ? -beyond_any_score : ranked[wanted_.best - 1].score;
        const bool better = !must_score && beats(move, floor, solving) && !effort_.stopped();
        const int score = must_score || better ? score_of(move, floor, solving) : floor;
        if (effort_.stopped()) {
            if (better) ranked.insert(ranked.begin(), {move.square, floor});
            break;
        }
        move.true_score = score > floor;
        move.score = move.true_score ? score : std::min(move.score, floor);
        move.solving = solving;
        // Moves that were only shown to be worse keep their order, behind the others.
        const auto worse = [&](const Ranked& other) { return !other.true_score || other.score < move.score; };
        ranked.insert(move.true_score ? std::ranges::find_if(ranked, worse) : ranked.end(), move);
    }
    if (!effort_.stopped() || half_counts) std::ranges::copy(ranked, moves_.begin());
    return !effort_.stopped();
}

bool Root::beats(const Ranked& move, int floor, Solving solving) {
    const Board next = board_.after(move.square);
    if (!solving) return -searcher_.search(next, depth_, -floor - 1, -floor) > floor;
    const int discs = floor / one_disc;
    return -searcher_.solve(next, -discs - 1, -discs, -discs, *solving) > discs;
}

// The move's score, if that is above `floor`.
int Root::score_of(const Ranked& move, int floor, Solving solving) {
    const Board next = board_.after(move.square);
    int score = std::max(move.score, floor);
    if (solving)
        return -one_disc *
               searcher_.solve(next, -square_count - 1, -floor / one_disc, -score / one_disc, *solving);
    for (int width = first_aspiration;; width *= 2) {
        const int low = std::max(score - width, floor);
        const int high = std::min(score + width, beyond_any_score);
        score = -searcher_.search(next, depth_, -high, -low);
        if (effort_.stopped() || (score < high && (score > low || low == floor))) return score;
        score = std::max(score, floor);
    }
}

std::vector<PrincipalVariation> Root::lines() const {
    std::vector<PrincipalVariation> lines;
    for (const Ranked& move : moves_)
        if (std::ssize(lines) < wanted_.best || move.square == wanted_.also)
            lines.push_back(
                {continuation(move), score_from(move.score, move.solving == Certainty::exact, empties_)});
    return lines;
}

std::vector<std::string> Root::continuation(const Ranked& move) const {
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
