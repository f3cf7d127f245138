// The steps that a search takes at every node, once for any processor and once in AVX2. Both give the same
// answers. A search is a template over one of the two.
#pragma once

#include <algorithm>
#include <functional>

#include "games/othello/rules/board.h"
#include "search/cpu.h"

#if QIGUAN_X86
#include <immintrin.h>
#endif

namespace qiguan::othello {

struct Portable {
    // Compiles `Function`, and all that it calls short of another `call`, for this kernel's processor.
    // That is how one template becomes two kinds of machine code, so recursion must go through here.
    template <auto Function, class... Arguments>
    [[gnu::noinline]] static auto call(Arguments... arguments) {
        return std::invoke(Function, arguments...);
    }

    static Bitboard moves(const Board& board) { return board.moves(); }
    static Bitboard turned_by(const Board& board, Square square) { return board.turned_by(square); }
    // How many discs `own` turns on the only empty square.
    static int turned_by_last(Bitboard own, Square square) {
        return count(Board{own, ~own ^ bit(square)}.turned_by(square));
    }
    // The own discs that can never be turned.
    static Bitboard stable(const Board& board) { return stable_discs(board) & board.own; }
};

#if QIGUAN_X86

// A vector holds the board four times, once for each line through a square.
class Avx2 {
public:
    template <auto Function, class... Arguments>
    QIGUAN_AVX2 [[gnu::noinline, gnu::flatten]] static auto call(Arguments... arguments) {
        return std::invoke(Function, arguments...);
    }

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

    QIGUAN_AVX2 static Bitboard turned_by(const Board& board, Square square) {
        const detail::Rays& rays = detail::rays[index_of(square)];
        // Upwards, a borrow runs to the nearest square that holds no enemy.
        const Lines up = load(rays.up);
        const Lines stops = up & ~board.enemy;
        const Lines end = stops & -stops & board.own;
        const Lines turned_up = (end - 1) & up & ~Lines(end == 0);
        // Downwards there is no such trick, so that square casts a shadow on all behind it.
        const Lines down = load(rays.down);
        Lines shadow = down & ~board.enemy;
        shadow |= shadow >> step;
        shadow |= shadow >> 2 * step;
        shadow |= shadow >> 4 * step;
        const Lines run = down & ~shadow;
        return in_any(turned_up | (run & ~Lines((run >> step & (down & board.own)) == 0)));
    }

    QIGUAN_AVX2 [[gnu::flatten]] static int turned_by_last(Bitboard own, Square square) {
        const detail::Crossing& crossing = detail::crossings[index_of(square)];
        const auto& table = detail::turned_in_full_line;
        return table[crossing.place[0]][_pext_u64(own, crossing.line[0])] +
               table[crossing.place[1]][_pext_u64(own, crossing.line[1])] +
               table[crossing.place[2]][_pext_u64(own, crossing.line[2])] +
               table[crossing.place[3]][_pext_u64(own, crossing.line[3])];
    }

    // As `stable_discs` does it.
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

#else

using Avx2 = Portable;

#endif

}  // namespace qiguan::othello
