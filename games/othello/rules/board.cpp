#include "games/othello/rules/board.h"

namespace qiguan::othello {
namespace {

constexpr Bitboard side_files = file_a | file_h;
constexpr Bitboard end_rows = 0xff000000000000ff;

constexpr Bitboard ray(Square from, int across, int down) {
    Bitboard squares = 0;
    for (int column = column_of(from) + across, row = row_of(from) + down;
         column >= 0 && column < board_side && row >= 0 && row < board_side; column += across, row += down)
        squares |= bit(square_at(column, row));
    return squares;
}

constexpr std::array<detail::Rays, square_count> all_rays() {
    std::array<detail::Rays, square_count> table{};
    for (const Square from : Each{~Bitboard{0}})
        table[index_of(from)] = {{ray(from, 1, 0), ray(from, -1, 1), ray(from, 0, 1), ray(from, 1, 1)},
                                 {ray(from, -1, 0), ray(from, 1, -1), ray(from, 0, -1), ray(from, -1, -1)}};
    return table;
}

constexpr std::array<detail::Crossing, square_count> all_crossings() {
    std::array<detail::Crossing, square_count> table{};
    for (int index = 0; const detail::Rays& rays : all_rays()) {
        for (int line = 0; line < 4; ++line) {
            table[index].line[line] = rays.up[line] | rays.down[line] | Bitboard{1} << index;
            table[index].place[line] = count(rays.down[line]);
        }
        ++index;
    }
    return table;
}

constexpr std::array<std::array<std::uint8_t, 256>, board_side> all_full_lines() {
    std::array<std::array<std::uint8_t, 256>, board_side> table{};
    for (int place = 0; place < board_side; ++place)
        for (unsigned own = 0; own < 256; ++own) {
            if (const unsigned above = own >> (place + 1)) table[place][own] += std::countr_zero(above);
            if (const unsigned below = own % (1U << place))
                table[place][own] += place - std::bit_width(below);
        }
    return table;
}

// The squares whose line in one direction has no empty square. A step up from `no_up` would wrap around
// the board, and so would a step down from `no_down`.
template <int Step>
constexpr Bitboard on_full_lines(Bitboard empty, Bitboard no_up, Bitboard no_down) {
    Bitboard up = empty;
    Bitboard down = empty;
#pragma GCC unroll 3
    for (int shift = Step; shift <= 4 * Step; shift *= 2) {
        up |= (up & ~no_up) << shift;
        down |= (down & ~no_down) >> shift;
        no_up |= no_up >> shift;
        no_down |= no_down << shift;
    }
    return ~(up | down);
}

}  // namespace

constinit const std::array<detail::Rays, square_count> detail::rays = all_rays();
constinit const std::array<detail::Crossing, square_count> detail::crossings = all_crossings();
constinit const std::array<std::array<std::uint8_t, 256>, board_side> detail::flips_in_full_line =
    all_full_lines();

// A disc is safe along a line if the line is full, or if its neighbour on one side is the edge or a stable
// disc of its colour.
Bitboard stable_discs(const Board& board) {
    const Bitboard empty = board.empty();
    const Bitboard safe_1 = on_full_lines<1>(empty, file_h, file_a) | side_files;
    const Bitboard safe_7 = on_full_lines<7>(empty, file_a, file_h) | side_files | end_rows;
    const Bitboard safe_8 = on_full_lines<8>(empty, 0, 0) | end_rows;
    const Bitboard safe_9 = on_full_lines<9>(empty, file_h, file_a) | side_files | end_rows;
    const auto spread = [&](Bitboard discs) {
        Bitboard stable = discs & safe_1 & safe_7 & safe_8 & safe_9;
        for (Bitboard known = 0; known != stable;) {
            known = stable;
            stable = discs & (safe_1 | known << 1 | known >> 1) & (safe_7 | known << 7 | known >> 7) &
                     (safe_8 | known << 8 | known >> 8) & (safe_9 | known << 9 | known >> 9);
        }
        return stable;
    };
    return spread(board.own) | spread(board.enemy);
}

std::uint64_t perft(const Board& board, int depth) {
    if (depth <= 0) return 1;
    const Bitboard moves = board.moves();
    if (!moves) return board.after_pass().moves() ? perft(board.after_pass(), depth - 1) : 1;
    if (depth == 1) return count(moves);
    std::uint64_t leaves = 0;
    for (const Square square : Each{moves}) leaves += perft(board.after(square), depth - 1);
    return leaves;
}

}  // namespace qiguan::othello
