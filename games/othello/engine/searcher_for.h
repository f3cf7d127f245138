// Makes a Searcher of a kernel and a judge. This compiles the whole search, so few files include it.
#pragma once

#include "games/othello/engine/endgame.h"
#include "games/othello/engine/searcher.h"

namespace qiguan::othello {

template <class Cpu, class Judge>
class SearcherFor final : public Searcher {
public:
    SearcherFor(const Judge& judge, Tables& tables, Effort& effort)
        : midgame_(judge, tables, effort), solver_(midgame_, tables, effort) {}

    int search(const Board& board, int depth, int alpha, int beta) override {
        return midgame_.search(board, midgame_.evaluate(board), depth, alpha, beta);
    }
    int solve(const Board& board, int alpha, int beta, int guess, Certainty certainty) override {
        return solver_.solve(board, alpha, beta, guess, certainty);
    }
    Square best_move(const Board& board, bool solved) const override {
        return solved ? solver_.best_move(board) : midgame_.best_move(board);
    }

private:
    Midgame<Cpu, Judge> midgame_;
    Solver<Cpu, Judge> solver_;
};

}  // namespace qiguan::othello
