#include <memory>

#include "games/othello/engine/engines.h"
#include "games/othello/engine/evaluation.h"
#include "games/othello/engine/iterative_deepening.h"
#include "games/othello/engine/searcher_for.h"

namespace qiguan::othello {
namespace {

constexpr Levels classic_levels{{
    {1, 1'000, 24},
    {1, 1'000, 8},
    {2, 2'000, 6},
    {2, 4'000, 2.8},
    {3, 10'000, 1.9},
    {4, 30'000, 1.2},
    {5, 100'000, 0.6},
    {square_count, 6'000, 0},
    {square_count, 30'000, 0},
    {square_count, 200'000, 0},
}};

struct ClassicEvaluator {
    static constexpr int static_deviations = 80;

    static int evaluate(const Board& board) { return othello::evaluate(board); }

    // In hundredths of a disc: it grows with the plies between the two searches, and with the discs on the
    // board.
    static int error(int empties, int shallow, int deep) {
        constexpr int base = 100;
        constexpr int per_ply = 30;
        constexpr int per_disc = 7;
        return base + per_ply * (deep - shallow) + per_disc * (square_count - empties);
    }
};

}  // namespace

std::unique_ptr<Searcher> classic_searcher(Tables& tables, NodeCounter& counter) {
    return std::make_unique<SearcherFor<Portable, ClassicEvaluator>>(ClassicEvaluator{}, tables, counter);
}

EngineKind classic_engine() {
    return {"classic", msg("engine|classic"),
            msg("Weighs discs, squares, mobility and stability, looks far ahead and solves the ending."),
            [](const Options&) { return search_engine(classic_levels, classic_searcher); }};
}

}  // namespace qiguan::othello
