#include "games/junqi/common/rules/board.h"

namespace qiguan::junqi {
namespace {

constexpr int red_front = 5;
constexpr Bitboard whole_rank = 0b11111;

constexpr Bitboard rank_bits(int rank, Bitboard files) {
    return files << (rank * file_count);
}

// The points from which a railway leads one file to the right, and one rank up.
constexpr Bitboard rail_right = [] {
    Bitboard points = 0;
    for (const int rank : {1, red_front, red_front + 1, rank_count - 2})
        points |= rank_bits(rank, whole_rank >> 1);
    return points;
}();
constexpr Bitboard rail_up = [] {
    Bitboard points = rank_bits(red_front, 0b00100);
    for (int rank = 1; rank < rank_count - 2; ++rank) points |= rank_bits(rank, 0b10001);
    return points;
}();

constexpr Bitboard rail_steps(Bitboard from) {
    return (from & rail_right) << 1 | (from >> 1 & rail_right) | (from & rail_up) << file_count |
           (from >> file_count & rail_up);
}

constexpr bool are_linked(Square one, Square two) {
    const int files = file_of(one) - file_of(two);
    const int ranks = rank_of(one) - rank_of(two);
    const int distance_squared = files * files + ranks * ranks;
    if (distance_squared == 2) return has(camps, one) || has(camps, two);
    const bool crosses_front = (rank_of(one) <= red_front) != (rank_of(two) <= red_front);
    return distance_squared == 1 && !(crosses_front && file_of(one) % 2 == 1);
}

constexpr Adjacency adjacency_of(Square from) {
    Adjacency found;
    for (const Square to : Squares{all_squares})
        if (are_linked(from, to)) found.neighbours |= bit(to);
    for (const int axis : {0, 1}) {
        const Bitboard rail = axis == 0 ? rail_right : rail_up;
        const int step = axis == 0 ? 1 : file_count;
        for (Bitboard at = bit(from); (at = (at & rail) << step) != 0;) found.rails_up[axis] |= at;
        for (Bitboard at = bit(from); (at = at >> step & rail) != 0;) found.rails_down[axis] |= at;
    }
    return found;
}

}  // namespace

constexpr std::array<Adjacency, square_count> adjacency = [] {
    std::array<Adjacency, square_count> all{};
    for (const Square square : Squares{all_squares}) all[square] = adjacency_of(square);
    return all;
}();

Bitboard engineer_reach(Square from, Bitboard occupied) {
    Bitboard seen = bit(from);
    for (Bitboard front = seen; front != 0; front &= ~occupied) {
        front = rail_steps(front) & ~seen;
        seen |= front;
    }
    return (seen ^ bit(from)) | adjacency[from].neighbours;
}

Bitboard route(Square from, Square to, Bitboard occupied) {
    if (has(adjacency[from].neighbours, to)) return 0;
    std::array<Bitboard, square_count> rings{bit(from)};
    Bitboard seen = bit(from);
    int last = 0;
    for (; !has(rail_steps(rings[last]), to); ++last) {
        rings[last + 1] = rail_steps(rings[last]) & ~seen & ~occupied;
        if (rings[last + 1] == 0) return 0;
        seen |= rings[last + 1];
    }
    Bitboard passed = 0;
    for (Square at = to; last > 0; --last) {
        at = lowest_square(rail_steps(bit(at)) & rings[last]);
        passed |= bit(at);
    }
    return passed;
}

}  // namespace qiguan::junqi
