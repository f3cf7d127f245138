#include "games/othello/engine/evaluation.h"

#include <algorithm>

#include "games/othello/engine/score.h"
#include "games/othello/engine/weights.h"

namespace qiguan::othello {
namespace {

// Squares by their traditional letters: C and X touch a corner, A and B are the rest of an edge.
constexpr Bitboard c_squares = 0x4281000000008142;
constexpr Bitboard x_squares = 0x0042000000004200;
constexpr Bitboard a_squares = 0x2400810000810024;
constexpr Bitboard b_squares = 0x1800008181000018;
constexpr Bitboard second_ring = 0x003c424242423c00;
constexpr Bitboard centre_corners = 0x0000240000240000;
constexpr Bitboard very_centre = 0x0000001818000000;
constexpr Bitboard inner_end_rows = 0x7e0000000000007e;

constexpr int weight_scale = 8;

// Eight times the square root: the difference between one move and two matters more than between nine and
// ten.
constexpr std::array<std::int16_t, square_count> square_roots = [] {
    std::array<std::int16_t, square_count> roots{};
    for (int moves = 0; moves < square_count; ++moves)
        while ((roots[moves] + 1) * (roots[moves] + 1) <= 64 * moves) ++roots[moves];
    return roots;
}();

constexpr std::array<Features, square_count + 1> weights_by_empties = [] {
    std::array<Features, square_count + 1> table{};
    for (int empties = 0; empties <= square_count; ++empties) {
        const int phase = std::min(empties / empties_per_phase, phase_count - 2);
        const int past = std::min(empties - phase * empties_per_phase, empties_per_phase);
        for (int feature = 0; feature < feature_count; ++feature) {
            const auto& row = weights[feature];
            table[empties][feature] =
                static_cast<std::int16_t>((row[phase] * (empties_per_phase - past) + row[phase + 1] * past) *
                                          weight_scale / empties_per_phase);
        }
    }
    return table;
}();

// Edge squares between two of a side's discs. An enemy disc wedged there cannot be flipped back.
constexpr Bitboard edge_gaps(Bitboard discs) {
    return (discs << 1 & discs >> 1 & inner_end_rows) | (discs << 8 & discs >> 8 & (file_a | file_h));
}

// Unbalanced edges: the middle is full, the corners are empty, and only one C square is taken. Returns that
// disc. It lets the enemy sacrifice one corner to win the other.
constexpr Bitboard unbalanced_edges(const Board& board) {
    Bitboard found = 0;
    for (const Bitboard edge : {Bitboard{0xff}, Bitboard{0xff} << 56, file_a, file_h}) {
        const Bitboard filled = edge & ~board.empty();
        const Bitboard ends = filled ^ (edge & (a_squares | b_squares));
        if (!(ends & ~c_squares) && !(ends & (ends - 1))) found |= ends;
    }
    return found;
}

}  // namespace

Features features_of(const Board& board) {
    const Bitboard empty = board.empty();
    const Bitboard own_moves = board.moves();
    const Bitboard enemy_moves = board.after_pass().moves();
    const Bitboard exposed = around(empty & corners);
    const Bitboard harmless = ~exposed | corners;
    const Bitboard stable = corners & ~empty ? stable_discs(board) : 0;
    const auto lead_in = [&](Bitboard squares) {
        return count(board.own & squares) - count(board.enemy & squares);
    };

    const std::array<int, feature_count> values{
        1,
        count(empty) % 2,
        lead_in(~empty),

        lead_in(corners),
        lead_in(x_squares & exposed),
        lead_in(x_squares & ~exposed),
        lead_in(c_squares & exposed),
        lead_in(c_squares & ~exposed),
        lead_in(a_squares),
        lead_in(b_squares),
        lead_in(second_ring),
        lead_in(centre_corners),
        lead_in(very_centre),

        square_roots[count(own_moves)],
        square_roots[count(enemy_moves)],
        square_roots[count(own_moves & harmless)],
        square_roots[count(enemy_moves & harmless)],
        count(own_moves & corners),
        count(enemy_moves & corners),
        count(around(board.enemy) & empty) - count(around(board.own) & empty),
        lead_in(around(empty)),

        lead_in(stable),
        count(edge_gaps(board.own) & empty) - count(edge_gaps(board.enemy) & empty),
        lead_in(unbalanced_edges(board)),
    };
    Features features{};
    std::ranges::copy(values, features.begin());
    return features;
}

[[gnu::noinline]] int evaluate(const Board& board) {
    if (!board.own || !board.enemy || !board.empty()) return board.final_score() * one_disc;
    const Features features = features_of(board);
    const Features& weight = weights_by_empties[count(board.empty())];
    int sum = 0;
    for (int feature = 0; feature < feature_count; ++feature) sum += features[feature] * weight[feature];
    return std::clamp(sum / weight_scale, -largest_evaluation, largest_evaluation);
}

}  // namespace qiguan::othello
