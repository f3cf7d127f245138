// The bitboard operations that a search needs at every node, in portable code and in AVX2, with identical
// results. The search is a template over them.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "games/othello/rules/board.h"
#include "search/cpu.h"

namespace qiguan::othello {

template <class Cpu>
struct Kernels : Cpu {
    static Bitboard moves(const Board& board) { return board.moves(); }
    static Bitboard flips(const Board& board, Square square) { return board.flips(square); }
    // How many discs `own` flips by playing the only empty square.
    static int count_last_flips(Bitboard own, Square square) {
        return count(Board{own, ~own ^ bit(square)}.flips(square));
    }
    // The mover's stable discs.
    static Bitboard stable(const Board& board) { return stable_discs(board) & board.own; }

    // Adds as many signed bytes as `sums` has lanes.
    static void add_bytes(search::Vector<std::int16_t, Cpu>& sums, const std::int8_t* bytes) {
        search::VectorOf<std::int8_t, 8>::Type narrow;
        std::memcpy(&narrow, bytes, sizeof narrow);
        sums += __builtin_convertvector(narrow, search::Vector<std::int16_t, Cpu>);
    }
};

#if QIGUAN_X86

// A vector holds the board four times, once for each line through a square.
template <>
struct Kernels<search::Avx2> : search::Avx2 {
    QIGUAN_AVX2 static Bitboard moves(const Board& board) {
        const Lines own = Lines{} + board.own;
        const Lines passable = board.enemy & Lines{inner_files, inner_files, ~Bitboard{0}, inner_files};
        const Lines pairs = passable & passable << step;
        Lines up = passable & own << step;
        Lines down = passable & own >> step;
        up |= passable & up << step;
        down |= passable & down >> step;
        up |= pairs & up << 2 * step;
        down |= pairs >> step & down >> 2 * step;
        up |= pairs & up << 2 * step;
        down |= pairs >> step & down >> 2 * step;
        return in_any(up << step | down >> step) & board.empty();
    }

    QIGUAN_AVX2 static Bitboard flips(const Board& board, Square square) {
        const detail::Rays& rays = detail::rays[index_of(square)];
        // Towards higher bits, a borrow finds the nearest square that holds no enemy disc.
        const Lines up = load(rays.up);
        const Lines stops = up & ~board.enemy;
        const Lines end = stops & -stops & board.own;
        const Lines flipped_up = (end - 1) & up & ~Lines(end == 0);
        // Towards lower bits there is no such trick, so mask off everything beyond that square.
        const Lines down = load(rays.down);
        Lines blocked = down & ~board.enemy;
        blocked |= blocked >> step;
        blocked |= blocked >> 2 * step;
        blocked |= blocked >> 4 * step;
        const Lines run = down & ~blocked;
        return in_any(flipped_up | (run & ~Lines((run >> step & (down & board.own)) == 0)));
    }

    QIGUAN_AVX2 [[gnu::flatten]] static int count_last_flips(Bitboard own, Square square) {
        const detail::Crossing& crossing = detail::crossings[index_of(square)];
        const auto& table = detail::flips_in_full_line;
        return table[crossing.place[0]][_pext_u64(own, crossing.line[0])] +
               table[crossing.place[1]][_pext_u64(own, crossing.line[1])] +
               table[crossing.place[2]][_pext_u64(own, crossing.line[2])] +
               table[crossing.place[3]][_pext_u64(own, crossing.line[3])];
    }

    // The algorithm of `stable_discs`, on all four directions at once.
    QIGUAN_AVX2 static Bitboard stable(const Board& board) {
        Lines no_up{file_h, file_a, 0, file_h};
        Lines no_down{file_a, file_h, 0, file_a};
        Lines up = Lines{} + board.empty();
        Lines down = up;
#pragma GCC unroll 3
        for (int times = 1; times <= 4; times *= 2) {
            up |= (up & ~no_up) << times * step;
            down |= (down & ~no_down) >> times * step;
            no_up |= no_up >> times * step;
            no_down |= no_down << times * step;
        }
        const Lines open =
            (up | down) & Lines{inner_files, inner_files & inner_rows, inner_rows, inner_files & inner_rows};
        Bitboard found = board.own & ~in_any(open);
        for (Bitboard known = 0; known != found;) {
            known = found;
            const Lines shields = Lines{} + known;
            found = board.own & ~in_any(open & ~(shields << step | shields >> step));
        }
        return found;
    }

    QIGUAN_AVX2 static void add_bytes(search::Vector<std::int16_t, Avx2>& sums, const std::int8_t* bytes) {
        sums +=
            decltype(+sums)(_mm256_cvtepi8_epi16(_mm_load_si128(reinterpret_cast<const __m128i*>(bytes))));
    }

private:
    using Lines = Bitboard __attribute__((vector_size(32)));

    static constexpr Lines step{1, 7, 8, 9};
    static constexpr Bitboard inner_files = ~(file_a | file_h);
    static constexpr Bitboard inner_rows = 0x00ffffffffffff00;

    QIGUAN_AVX2 static Lines load(const std::array<Bitboard, 4>& lines) {
        return Lines(_mm256_load_si256(reinterpret_cast<const __m256i*>(lines.data())));
    }
    QIGUAN_AVX2 static Bitboard in_any(Lines lines) {
        const __m128i two =
            _mm256_castsi256_si128(__m256i(lines)) | _mm256_extracti128_si256(__m256i(lines), 1);
        return _mm_cvtsi128_si64(two | _mm_unpackhi_epi64(two, two));
    }
};

#endif

using Portable = Kernels<search::Portable>;

}  // namespace qiguan::othello
