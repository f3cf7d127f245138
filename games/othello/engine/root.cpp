#include "games/othello/engine/root.h"

#include <functional>

#include "games/othello/notation.h"
#include "search/fallible.h"

namespace qiguan::othello {
namespace {

// Solving costs about as much as a selective search that stops this many plies short of the end.
constexpr int solver_head_start = 6;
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

Root::Root(const Board& board, Wanted wanted, Tables& tables, Effort& effort, Random& random)
    : board_(board),
      empties_(count(board.empty())),
      wanted_(wanted),
      effort_(effort),
      midgame_(tables.midgame, effort),
      solver_(tables.endgame, midgame_, effort) {
    for (const Square square : Each{board.moves()})
        moves_.push_back({square, -midgame_.estimate(board.after(square), 0)});
    random.shuffle(moves_);
    std::ranges::stable_sort(moves_, std::greater{}, &Ranked::score);
}

bool Root::deepen() {
    ++depth_;
    const bool solving = empties_ <= depth_ + std::min(depth_, solver_head_start);
    if (!rank(solving)) {
        --depth_;
        return false;
    }
    solved_ = solving;
    return true;
}

bool Root::rank(bool solving) {
    std::vector<Ranked> ranked;
    for (Ranked move : moves_) {
        const bool must_score = std::ssize(ranked) < wanted_.best || move.square == wanted_.also;
        const int floor = must_score ? -beyond_any_score : ranked[wanted_.best - 1].score;
        move.true_score = must_score || score_of(move, floor, floor + 1, solving) > floor;
        const int score = move.true_score ? score_of(move, floor, beyond_any_score, solving) : floor;
        if (effort_.stopped()) break;
        move.true_score = score > floor;
        move.score = move.true_score ? score : std::min(move.score, floor);
        move.exact = solving;
        // Moves that were only shown to be worse keep their order, behind the others.
        const auto worse = [&](const Ranked& other) { return !other.true_score || other.score < move.score; };
        ranked.insert(move.true_score ? std::ranges::find_if(ranked, worse) : ranked.end(), move);
    }
    // Half an iteration still improves on one best move, but it would leave several scores incomparable.
    const bool complete = ranked.size() == moves_.size();
    if (complete || (wanted_.best == 1 && wanted_.also == Square::none))
        std::ranges::copy(ranked, moves_.begin());
    return complete;
}

int Root::score_of(const Ranked& move, int floor, int ceiling, bool solving) {
    const Board next = board_.after(move.square);
    if (!solving) return -midgame_.search(next, depth_ - 1, -ceiling, -floor);
    const int lowest = floor / one_disc;
    const int highest = std::max(ceiling / one_disc, lowest + 1);
    return -solver_.solve(next, -highest, -lowest, -move.score / one_disc) * one_disc;
}

std::vector<Line> Root::lines() const {
    std::vector<Line> lines;
    for (const Ranked& move : moves_)
        if (std::ssize(lines) < wanted_.best || move.square == wanted_.also)
            lines.push_back({continuation(move), score_from(move.score, move.exact, empties_)});
    return lines;
}

std::vector<std::string> Root::continuation(const Ranked& move) const {
    const std::size_t length = move.exact ? longest_line : std::min<std::size_t>(depth_, longest_line);
    std::vector<std::string> actions;
    Board board = board_;
    for (Square square = move.square; square != Square::none && (board.moves() & bit(square));) {
        actions.push_back(square_name(square));
        if (actions.size() == length) break;
        board = board.after(square);
        if (!board.moves()) board = board.after_pass();
        square = move.exact ? solver_.best_move(board) : midgame_.best_move(board);
    }
    return actions;
}

}  // namespace qiguan::othello
