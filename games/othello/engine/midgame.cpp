#include "games/othello/engine/midgame.h"

#include "games/othello/engine/evaluation.h"

namespace qiguan::othello {
namespace {

using search::Bound;

// From the corners, which are most often best, to the squares beside them.
constexpr std::array<Bitboard, 3> squares_by_promise{corners, ~around(corners), around(corners) & ~corners};

constexpr int cutoffs_guessed_from = 3;
// How far a deep score seldom strays from a shallow one: a base, and more for each ply between them and
// each disc on the board.
constexpr int stray_base = 100;
constexpr int stray_per_ply = 30;
constexpr int stray_per_disc = 7;

constexpr int ordered_by_search_from = 7;
constexpr int midgame_reply_cost = 40;

}  // namespace

int Midgame::search(const Board& board, int depth, int alpha, int beta) {
    effort_.count_node();
    if (depth == 0) return evaluate(board);
    const Bitboard moves = board.moves();
    if (!moves) {
        if (!board.after_pass().moves()) return board.final_score() * one_disc;
        return -search(board.after_pass(), depth, -beta, -alpha);
    }
    if (depth == 1) return search_last_ply(board, moves, beta);
    return effort_.must_stop() ? 0 : search_ordered(board, moves, depth, alpha, beta);
}

int Midgame::estimate(const Board& board, int depth) {
    return search(board, depth, -beyond_any_score, beyond_any_score);
}

Square Midgame::best_move(const Board& board) const {
    return table_.find(board.key()).value_or(Entry{}).move;
}

int Midgame::search_last_ply(const Board& board, Bitboard moves, int beta) {
    int best = -beyond_any_score;
    for (const Bitboard squares : squares_by_promise)
        for (const Square square : Each{moves & squares}) {
            effort_.count_node();
            best = std::max(best, -evaluate(board.after(square)));
            if (best >= beta) return best;
        }
    return best;
}

int Midgame::search_ordered(const Board& board, Bitboard moves, int depth, int alpha, int beta) {
    const std::uint64_t key = board.key();
    const Entry known = table_.find(key).value_or(Entry{});
    if (beta - alpha == 1) {
        const Bound useless = known.score >= beta ? Bound::upper : Bound::lower;
        if (static_cast<int>(known.depth) >= depth && known.bound != useless) return known.score;
        if (const auto score = probable_cutoff(board, depth, beta)) return *score;
    }

    int best = -beyond_any_score;
    Square best_square = Square::none;
    // After the first move, a null window is enough to show that the others are no better.
    const auto refutes = [&](Square square, const Board& next) {
        const int floor = std::max(alpha, best);
        const bool scouting = best_square != Square::none && beta - floor > 1;
        int score = -search(next, depth - 1, scouting ? -floor - 1 : -beta, -floor);
        if (scouting && score > floor && score < beta) score = -search(next, depth - 1, -beta, -floor);
        if (score > best) {
            best = score;
            best_square = square;
        }
        return best >= beta || effort_.stopped();
    };
    const Bitboard remembered = known.move == Square::none ? 0 : moves & bit(known.move);
    if (!remembered || !refutes(known.move, board.after(known.move))) {
        MoveList list(board, moves ^ remembered);
        order(list, depth);
        while (const MoveList::Move* move = list.next())
            if (refutes(move->square, move->result())) break;
    }
    if (effort_.stopped()) return 0;

    const Bound bound = best >= beta ? Bound::lower : best <= alpha ? Bound::upper : Bound::exact;
    if (depth >= static_cast<int>(known.depth))
        table_.store(
            key, {static_cast<std::int16_t>(best), bound, best_square, static_cast<std::uint32_t>(depth)});
    return best;
}

// ProbCut: when a shallow search lands far outside the window, a deep one would very likely do so too.
std::optional<int> Midgame::probable_cutoff(const Board& board, int depth, int beta) {
    if (depth < cutoffs_guessed_from) return std::nullopt;
    const int shallow = depth / 4 * 2 + depth % 2;
    const int stray = stray_base + stray_per_ply * (depth - shallow) + stray_per_disc * count(~board.empty());
    const int standing = evaluate(board);
    if (const int high = beta + stray; standing >= beta && high < square_count * one_disc)
        if (search(board, shallow, high - 1, high) >= high) return beta;
    if (const int low = beta - 1 - stray; standing < beta && low > -square_count * one_disc)
        if (search(board, shallow, low, low + 1) <= low) return beta - 1;
    return std::nullopt;
}

void Midgame::order(MoveList& list, int depth) {
    const int lookahead = depth < ordered_by_search_from ? 0 : depth / 4;
    for (MoveList::Move& move : list)
        move.promise =
            -estimate(move.result(), lookahead) - midgame_reply_cost * count(move.result().moves());
}

}  // namespace qiguan::othello
