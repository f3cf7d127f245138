// The bitboard operations that a search needs at every node, in portable code, AVX2 and AVX-512, with
// identical results. The search is a template over them.
#pragma once

#include <array>
#include <cstdint>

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
        const Lines own = Lines{} + board.own;
        Lines found = own & ~in_each(open);
        // Two steps a round, since the end of the loop is hard to predict.
        for (;;) {
            const Lines known = own & ~in_each(open & ~(found << step | found >> step));
            found = own & ~in_each(open & ~(known << step | known >> step));
            if (_mm256_testc_si256(__m256i(known), __m256i(found))) return found[0];
        }
    }

protected:
    using Lines = Bitboard __attribute__((vector_size(32)));

    static constexpr Lines step{1, 7, 8, 9};
    static constexpr Bitboard inner_files = ~(file_a | file_h);
    static constexpr Bitboard inner_rows = 0x00ffffffffffff00;

    QIGUAN_AVX2 static Lines load(const std::array<Bitboard, 4>& lines) {
        return Lines(_mm256_load_si256(reinterpret_cast<const __m256i*>(lines.data())));
    }
    // The union of the four lanes, in each of them.
    QIGUAN_AVX2 static Lines in_each(Lines lines) {
        lines |= Lines(_mm256_shuffle_epi32(__m256i(lines), 0x4e));
        return lines | Lines(_mm256_permute2x128_si256(__m256i(lines), __m256i(lines), 1));
    }
    QIGUAN_AVX2 static Bitboard in_any(Lines lines) {
        const __m128i two =
            _mm256_castsi256_si128(__m256i(lines)) | _mm256_extracti128_si256(__m256i(lines), 1);
        return _mm_cvtsi128_si64(two | _mm_unpackhi_epi64(two, two));
    }
};

// The same vectors of four lines, since the network's rows fill no more.
template <>
struct Kernels<search::Avx512> : Kernels<search::Avx2> {
    template <auto Function, class... Arguments>
    static auto call(Arguments... arguments) {
        return search::Avx512::call<Function>(arguments...);
    }

    QIGUAN_AVX512 static Bitboard flips(const Board& board, Square square) {
        const detail::Rays& rays = detail::rays[index_of(square)];
        const Lines own = Lines{} + board.own;
        const Lines up = load(rays.up);
        const Lines stops = up & ~board.enemy;
        const Lines end_up = stops & -stops & own;
        const Lines down = load(rays.down);
        // Unlike a shift in C++, this one may be by all 64 bits.
        const Lines end_down =
            own & Lines(_mm256_srlv_epi64(_mm256_set1_epi64x(INT64_MIN),
                                          _mm256_lzcnt_epi64(__m256i(down & ~board.enemy))));
        return in_any((end_up != 0 ? (end_up - 1) & up : 0) | (-(end_down + end_down) & down));
    }

    template <class Sums, class Shorts>
    QIGUAN_AVX512 static void add_pair_products(Sums& sums, const Shorts& left, const Shorts& right) {
        sums = Sums(_mm256_dpwssd_epi32(__m256i(sums), __m256i(left), __m256i(right)));
    }
};

#endif

using Portable = Kernels<search::Portable>;

}  // namespace qiguan::othello
