#include "games/othello/engine/endgame.h"

namespace qiguan::othello {
namespace {

constexpr int below_any_score = -square_count - 1;

// Each refinement pays for itself only from this many empty squares up.
constexpr int ordered_from = 7;
constexpr int children_probed_from = 11;
constexpr int estimated_from = 13;
constexpr int empties_per_estimate_ply = 3;

// What makes a move promising, in the units of an estimate.
constexpr int reply_cost = 200;
constexpr int frontier_cost = 25;
constexpr int corner_bonus = 150;
constexpr int odd_region_bonus = 50;

// The quarter of the board around each square.
constexpr std::array<Bitboard, square_count> regions = [] {
    std::array<Bitboard, square_count> table{};
    for (const Square square : Each{~Bitboard{0}})
        table[index_of(square)] = Bitboard{0x0f0f0f0f} << (index_of(square) & index_of(square_at(4, 4)));
    return table;
}();

// Whoever moves first in a region with an odd number of empty squares tends to move last there too.
Bitboard odd_regions_of(const Board& board) {
    Bitboard odd = 0;
    for (const Square square : Each{board.empty()}) odd ^= regions[index_of(square)];
    return odd;
}

int score_of_last_square(const Board& board, Square square) {
    const int margin = 2 * count(board.own) - (square_count - 1);
    if (const Bitboard turned = board.turned_by(square)) return margin + 1 + 2 * count(turned);
    if (const Bitboard turned = board.after_pass().turned_by(square)) return margin - 1 - 2 * count(turned);
    return margin > 0 ? margin + 1 : margin - 1;
}

// The most that the side to move can score, since the enemy keeps its stable discs. Finding them is slow,
// so it is not tried where the bar is too low for them to matter.
int stability_ceiling(const Board& board, int bar, int empties) {
    if (bar < 2 * empties - 8 || square_count - 2 * count(board.enemy) > bar) return square_count;
    return square_count - 2 * count(stable_discs(board) & board.enemy);
}

}  // namespace

int Solver::solve(const Board& board, int alpha, int beta, int guess) {
    const int empties = count(board.empty());
    int lower = -square_count;
    int upper = square_count;
    while (lower < upper && lower < beta && upper > alpha && !effort_.stopped()) {
        // Scores are even, so an odd bar loses nothing and is the same number for both sides.
        const int bar = std::clamp(guess, std::max(lower, alpha), std::min(upper, beta) - 1) | 1;
        guess = test(board, bar, empties);
        (guess > bar ? lower : upper) = guess;
    }
    return upper <= alpha ? upper : lower;
}

Square Solver::best_move(const Board& board) const {
    return table_.find(board.key()).value_or(Entry{}).move;
}

template <int Empties>
int Solver::test_last(Board board, int bar, Bitboard odd_regions, bool passed) {
    effort_.count_node();
    if constexpr (Empties == 1) {
        return score_of_last_square(board, *Each{board.empty()});
    } else {
        const Bitboard candidates = board.empty() & around(board.enemy);
        int best = below_any_score;
        for (const Bitboard squares : {candidates & odd_regions, candidates & ~odd_regions})
            for (const Square square : Each{squares}) {
                const Bitboard turned = board.turned_by(square);
                if (!turned) continue;
                const int score = -test_last<Empties - 1>(board.after(square, turned), -bar,
                                                          odd_regions ^ regions[index_of(square)]);
                if (score > bar) return score;
                best = std::max(best, score);
            }
        if (best != below_any_score) return best;
        return passed ? board.final_score()
                      : -test_last<Empties>(board.after_pass(), -bar, odd_regions, true);
    }
}

int Solver::test(const Board& board, int bar, int empties) {
    if (const int ceiling = stability_ceiling(board, bar, empties); ceiling < bar) return ceiling;
    static_assert(ordered_from == 7);
    switch (empties) {
        case 0: return board.final_score();
        case 1: return test_last<1>(board, bar, 0);
        case 2: return test_last<2>(board, bar, 0);
        case 3: return test_last<3>(board, bar, odd_regions_of(board));
        case 4: return test_last<4>(board, bar, odd_regions_of(board));
        case 5: return test_last<5>(board, bar, odd_regions_of(board));
        case 6: return test_last<6>(board, bar, odd_regions_of(board));
        default: break;
    }
    effort_.count_node();
    if (effort_.must_stop()) return 0;
    table_.prefetch(board.key());
    if (const Bitboard moves = board.moves()) return test_ordered(board, bar, empties, moves);
    return board.after_pass().moves() ? -test(board.after_pass(), -bar, empties) : board.final_score();
}

int Solver::test_ordered(const Board& board, int bar, int empties, Bitboard moves) {
    const std::uint64_t key = board.key();
    Entry entry = table_.find(key).value_or(Entry{.depth = static_cast<std::uint8_t>(empties)});
    if (entry.lower > bar) return entry.lower;
    if (entry.upper < bar) return entry.upper;

    int best = below_any_score;
    const auto refutes = [&](Square square, int score) {
        if (score > best && (score > bar || entry.lower == -square_count)) entry.move = square;
        best = std::max(best, score);
        return score > bar || effort_.stopped();
    };
    const auto search_moves = [&] {
        // The remembered move usually settles it, which saves ordering the rest.
        if (const Square known = entry.move; known != Square::none && (moves & bit(known))) {
            if (refutes(known, -test(board.after(known), -bar, empties - 1))) return;
            moves ^= bit(known);
        }
        MoveList list(board, moves);
        if (empties >= children_probed_from) {
            for (const MoveList::Move& move : list) table_.prefetch(move.result().key());
            for (const MoveList::Move& move : list)
                if (const auto child = table_.find(move.result().key()); child && -child->upper > bar)
                    if (refutes(move.square, -child->upper)) return;
        }
        if (moves & (moves - 1)) order(list, board, empties);
        while (const MoveList::Move* move = list.next())
            if (refutes(move->square, -test(move->result(), -bar, empties - 1))) return;
    };
    search_moves();
    if (effort_.stopped()) return 0;

    (best > bar ? entry.lower : entry.upper) = static_cast<std::int8_t>(best);
    table_.store(key, entry);
    return best;
}

// Fastest first: a move that leaves few replies has a small tree, and is often the best as well.
void Solver::order(MoveList& list, const Board& board, int empties) {
    const Bitboard odd_regions = odd_regions_of(board);
    for (MoveList::Move& move : list) {
        const Board next = move.result();
        const Bitboard replies = next.moves();
        move.promise = -reply_cost * (count(replies) + count(replies & corners));
        if (empties >= estimated_from) {
            move.promise -= estimator_.estimate(next, (empties - estimated_from) / empties_per_estimate_ply);
            continue;
        }
        move.promise -= frontier_cost * count(around(next.enemy) & next.empty());
        if (bit(move.square) & corners) move.promise += corner_bonus;
        if (bit(move.square) & odd_regions) move.promise += odd_region_bonus;
    }
}

}  // namespace qiguan::othello
