#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

#include "games/othello/engine/engines.h"
#include "games/othello/engine/iterative_deepening.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

// Scores the board after a move. The mover's discs are `own`, although the enemy moves next.
using Heuristic = int (*)(const Board& board);

// The corner a1 and its quarter of the board.
constexpr std::array<std::array<int, 4>, 4> square_worth{{
    {100, -20, 10, 5},
    {-20, -50, -2, -2},
    {10, -2, 1, 1},
    {5, -2, 1, 0},
}};

int worth_of(Bitboard discs) {
    const auto from_rim = [](int line) { return std::min(line, board_side - 1 - line); };
    int worth = 0;
    for (const Square square : Each{discs})
        worth += square_worth[from_rim(row_of(square))][from_rim(column_of(square))];
    return worth;
}

int stable_lead(const Board& board) {
    const Bitboard stable = stable_discs(board);
    return count(stable & board.own) - count(stable & board.enemy);
}

int by_discs(const Board& board) {
    return count(board.own);
}

int by_squares(const Board& board) {
    return worth_of(board.own) - worth_of(board.enemy);
}

int by_mobility(const Board& board) {
    return count(board.moves()) - count(board.after_pass().moves());
}

// Stable discs start at corners, so look at the reply to avoid giving one away.
int by_stability(const Board& board) {
    const Board theirs = board.after_pass();
    int worst = stable_lead(board);
    for (const Square reply : Each{theirs.moves()}) worst = std::min(worst, stable_lead(theirs.after(reply)));
    return worst;
}

class Simple final : public Engine {
public:
    explicit Simple(Heuristic heuristic) : heuristic_(heuristic) {}

    Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& limits, std::stop_token /*stop*/,
                           const Progress& /*progress*/) override {
        const auto to_move = board_to_move(view, seat);
        if (!to_move) return to_move.failure();
        const Board board = *to_move;

        std::vector<Square> moves;
        for (const Square square : Each{board.moves()}) moves.push_back(square);
        Random(limits.seed).shuffle(moves);
        std::ranges::stable_sort(moves, std::greater{},
                                 [&](Square square) { return heuristic_(board.after(square).after_pass()); });

        Analysis analysis{.depth = 1, .nodes = moves.size(), .scored = false};
        for (const Square square : moves)
            if (std::ssize(analysis.lines) < std::max(limits.lines, 1) ||
                square_name(square) == limits.also_score)
                analysis.lines.push_back({.actions = {square_name(square)}});
        return analysis;
    }

private:
    Heuristic heuristic_;
};

template <Heuristic Idea>
std::unique_ptr<Engine> create_simple(const Options& /*options*/) {
    return std::make_unique<Simple>(Idea);
}

}  // namespace

std::vector<EngineKind> simple_engines() {
    return {
        {"greedy", msg("engine|greedy"), msg("Flips as many discs as it can."), create_simple<by_discs>},
        {"squares", msg("engine|squares"),
         msg("Loves corners and edges, and shuns the squares beside a corner."), create_simple<by_squares>},
        {"mobility", msg("engine|mobility"), msg("Keeps many moves for itself and leaves you few."),
         create_simple<by_mobility>},
        {"stability", msg("engine|stability"), msg("Collects discs that can never be flipped."),
         create_simple<by_stability>},
    };
}

}  // namespace qiguan::othello
