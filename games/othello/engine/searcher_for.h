// The Searcher for a set of kernels and an evaluator. It instantiates the whole search, so few files include
// it.
#pragma once

#include "games/othello/engine/endgame/solver.h"
#include "games/othello/engine/searcher.h"

namespace qiguan::othello {

template <class Cpu, class Evaluator>
class SearcherFor final : public Searcher {
public:
    SearcherFor(const Evaluator& evaluator, Tables& tables, NodeCounter& counter)
        : midgame_(evaluator, tables, counter), solver_(midgame_, tables, counter) {}

    int search(const Board& board, int depth, int alpha, int beta) override {
        return midgame_.search(board, midgame_.evaluate(board), depth, alpha, beta);
    }
    bool is_busy(const Board& board, int depth, int alpha, int beta) const override {
        return midgame_.is_busy(board, depth, alpha, beta);
    }
    int solve(const Board& board, int alpha, int beta, int guess, Selectivity selectivity) override {
        return solver_.solve(board, alpha, beta, guess, selectivity);
    }
    Square best_move(const Board& board, bool solved) const override {
        return solved ? solver_.best_move(board) : midgame_.best_move(board);
    }

private:
    Midgame<Cpu, Evaluator> midgame_;
    Solver<Cpu, Evaluator> solver_;
};

}  // namespace qiguan::othello
