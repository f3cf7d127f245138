// The bitboard operations that a search needs at every node, in portable code, AVX2 and AVX-512, with
// identical results. The search is a template over them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include "games/othello/rules/board.h"
#include "search/cpu.h"

namespace qiguan::othello {

using SortKeys = std::array<std::uint16_t, 16>;
inline constexpr SortKeys no_sort_keys = [] {
    SortKeys keys{};
    keys.fill(UINT16_MAX);
    return keys;
}();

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

    // Removes the least of the keys, and returns it.
    static int take_least(SortKeys& keys) {
        return std::exchange(*std::ranges::min_element(keys), UINT16_MAX);
    }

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

    QIGUAN_AVX2 static int take_least(SortKeys& keys) {
        auto* halves = reinterpret_cast<__m128i*>(keys.data());
        const __m128i low = _mm_loadu_si128(halves);
        const __m128i high = _mm_loadu_si128(halves + 1);
        const __m128i least = _mm_broadcastw_epi16(_mm_minpos_epu16(_mm_min_epu16(low, high)));
        _mm_storeu_si128(halves, low | _mm_cmpeq_epi16(low, least));
        _mm_storeu_si128(halves + 1, high | _mm_cmpeq_epi16(high, least));
        return _mm_extract_epi16(least, 0);
    }

    QIGUAN_AVX2 static void add_bytes(search::Vector<std::int16_t, Avx2>& sums, const std::int8_t* bytes) {
        sums +=
            decltype(+sums)(_mm256_cvtepi8_epi16(_mm_load_si128(reinterpret_cast<const __m128i*>(bytes))));
    }

protected:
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

// The same vectors of four lines, since the network's rows fill no more. Only `Batch` has eight lanes.
template <>
struct Kernels<search::Avx512> : Kernels<search::Avx2> {
    using Batch = search::Vector<Bitboard, search::Avx512>;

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

    // Moves the lowest eight squares into a lane each. Spare lanes are empty.
    QIGUAN_AVX512 static void take_squares(Batch& lanes, Bitboard& squares) {
        std::uint64_t indices = 0;
#pragma GCC unroll 8
        for (int lane = 0; lane < 8; ++lane, squares &= squares - 1)
            indices |= _tzcnt_u64(squares) << 8 * lane;
        lanes = Batch(_mm512_maskz_sllv_epi64(0xff, _mm512_set1_epi64(1),
                                              _mm512_maskz_cvtepu8_epi64(0xff, _mm_cvtsi64_si128(indices))));
    }

    QIGUAN_AVX512 static void count_each(Batch& counts, const Batch& squares) {
        const __m512i in_nibble = _mm512_set4_epi32(0x04030302, 0x03020201, 0x03020201, 0x02010100);
        constexpr Bitboard low_nibbles = 0x0f * file_a;
        const __m512i in_bytes = _mm512_shuffle_epi8(in_nibble, __m512i(squares & low_nibbles)) +
                                 _mm512_shuffle_epi8(in_nibble, __m512i(squares >> 4 & low_nibbles));
        counts = Batch(_mm512_sad_epu8(in_bytes, __m512i{}));
    }

    template <class Sums, class Shorts>
    QIGUAN_AVX512 static void add_pair_products(Sums& sums, const Shorts& left, const Shorts& right) {
        sums = Sums(_mm256_dpwssd_epi32(__m256i(sums), __m256i(left), __m256i(right)));
    }
};

#endif

using Portable = Kernels<search::Portable>;

}  // namespace qiguan::othello
