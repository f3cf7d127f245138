#include "games/othello/network/network.h"

namespace qiguan::othello {

int Network::output(Portable /*cpu*/, const Board& board, Bitboard own_moves, Bitboard enemy_moves) const {
    using Signals = std::array<std::int16_t, row_width>;
    const auto add = [&](Signals& sum, int row) {
        const Row weights = rows[row];
        for (int lane = 0; lane < row_width; ++lane) sum[lane] += weights[lane];
    };
    const Contents contents = row_sums.contents(board, own_moves, enemy_moves);
    std::array<Signals, region_count> context{};
    for (const int row : context_of(board, own_moves, enemy_moves))
        for (int region = 0; region < region_count; ++region)
            add(context[region], row + region * context_rows);

    std::array<std::int16_t, pooled_width> pooled{};
    for (int turn = 0; turn < turns; ++turn) {
        std::array<Signals, region_count> sums = context;
#pragma GCC unroll 16
        for (int block = 0; block < block_count; ++block)
            add(sums[static_cast<int>(blocks[block].shape.region)],
                blocks[block].first_row + contents[block * turns + turn]);
        for (int region = 0; region < region_count; ++region)
            for (int lane = 0; lane < row_width; ++lane)
                pooled[region * row_width + lane] += std::max<std::int16_t>(sums[region][lane], 0);
    }

    const Head& head = head_for(board);
    std::array<int, hidden_width> hidden{};
    for (int pair = 0; pair < pooled_width / 2; ++pair)
        for (int unit = 0; unit < hidden_width; ++unit)
            hidden[unit] += pooled[2 * pair] * head.hidden[pair][unit][0] +
                            pooled[2 * pair + 1] * head.hidden[pair][unit][1];
    int sum = 0;
    for (int unit = 0; unit < hidden_width; ++unit)
        sum += std::clamp((hidden[unit] >> weight_bits) + head.hidden_bias[unit], 0, largest_hidden) *
               head.from_hidden[unit];
    for (int input = 0; input < pooled_width; ++input) sum += pooled[input] * head.from_pooled[input];
    return sum;
}

#if QIGUAN_X86

namespace {

QIGUAN_AVX2 inline __m256i load_wide(const void* from) {
    return _mm256_load_si256(static_cast<const __m256i*>(from));
}

QIGUAN_AVX2 inline __m128i load_narrow(const void* from) {
    return _mm_load_si128(static_cast<const __m128i*>(from));
}

QIGUAN_AVX2 inline __m256i plus_row(__m256i sum, const Network::Row& row) {
    return _mm256_add_epi16(sum, _mm256_cvtepi8_epi16(load_narrow(&row)));
}

QIGUAN_AVX2 inline __m256i plus_products(__m256i sum, __m256i signals, const void* weights) {
    return _mm256_add_epi32(sum, _mm256_madd_epi16(signals, load_wide(weights)));
}

// Has a vector read back from memory. Compilers would rather pick it apart in registers, which is slower.
template <class Array>
void keep_in_memory(Array& array) {
    asm("" : "+m"(array));
}

QIGUAN_AVX2 inline void find_contents(Contents& contents, const RowSums& sums, const Board& board,
                                      Bitboard own_moves, Bitboard enemy_moves) {
    static_assert(disc_shapes.size() == 8 && move_shapes.size() == 2);
    __m256i low{};
    __m256i high{};
#pragma GCC unroll 2
    for (const Bitboard discs : {board.enemy, board.own}) {
        // The enemy's digits are twos.
        low = _mm256_add_epi16(low, low);
        high = _mm256_add_epi16(high, high);
#pragma GCC unroll 8
        for (int row = 0; row < board_side; ++row) {
            const auto& lanes = sums.discs[row][discs >> row * board_side & 0xff];
            low = _mm256_add_epi16(low, load_wide(lanes.data()));
            high = _mm256_add_epi16(high, load_wide(&lanes[16]));
        }
    }
    _mm256_store_si256(reinterpret_cast<__m256i*>(contents.data()), low);
    _mm256_store_si256(reinterpret_cast<__m256i*>(&contents[16]), high);
    __m128i own{};
    __m128i enemy{};
#pragma GCC unroll 8
    for (int row = 0; row < board_side; ++row) {
        own = _mm_add_epi16(own, load_narrow(&sums.moves[row][own_moves >> row * board_side & 0xff]));
        enemy = _mm_add_epi16(enemy, load_narrow(&sums.moves[row][enemy_moves >> row * board_side & 0xff]));
    }
    _mm_store_si128(reinterpret_cast<__m128i*>(&contents[32]), own);
    _mm_store_si128(reinterpret_cast<__m128i*>(&contents[40]), enemy);
    keep_in_memory(contents);
}

QIGUAN_AVX2 inline int head_output(const Network::Head& head, __m256i edges, __m256i corner_sums) {
    alignas(32) std::array<std::int32_t, pooled_width / 2> pairs;
    _mm256_store_si256(reinterpret_cast<__m256i*>(pairs.data()), edges);
    _mm256_store_si256(reinterpret_cast<__m256i*>(&pairs[row_width / 2]), corner_sums);
    keep_in_memory(pairs);
    __m256i low{};
    __m256i high{};
#pragma GCC unroll 16
    for (int pair = 0; pair < pooled_width / 2; ++pair) {
        low = plus_products(low, _mm256_set1_epi32(pairs[pair]), head.hidden[pair].data());
        high = plus_products(high, _mm256_set1_epi32(pairs[pair]), &head.hidden[pair][hidden_width / 2]);
    }
    __m256i hidden =
        _mm256_packs_epi32(_mm256_srai_epi32(low, weight_bits), _mm256_srai_epi32(high, weight_bits));
    hidden = _mm256_permute4x64_epi64(hidden, _MM_SHUFFLE(3, 1, 2, 0));  // packing interleaves the halves
    hidden = _mm256_adds_epi16(hidden, load_wide(&head.hidden_bias));
    hidden = _mm256_min_epi16(_mm256_max_epi16(hidden, __m256i{}), _mm256_set1_epi16(largest_hidden));

    __m256i sum = plus_products(__m256i{}, edges, head.from_pooled.data());
    sum = plus_products(sum, corner_sums, &head.from_pooled[row_width]);
    sum = plus_products(sum, hidden, &head.from_hidden);
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256(sum, 1));
    half = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
    return _mm_cvtsi128_si32(half) + _mm_extract_epi32(half, 1);
}

}  // namespace

QIGUAN_AVX2 [[gnu::flatten]] int Network::output(Avx2 /*cpu*/, const Board& board, Bitboard own_moves,
                                                 Bitboard enemy_moves) const {
    alignas(32) Contents contents;
    find_contents(contents, row_sums, board, own_moves, enemy_moves);
    __m256i edge_context{};
    __m256i corner_context{};
#pragma GCC unroll 3
    for (const int row : context_of(board, own_moves, enemy_moves)) {
        edge_context = plus_row(edge_context, rows[row]);
        corner_context = plus_row(corner_context, rows[row + context_rows]);
    }
    __m256i edges{};
    __m256i corner_sums{};
#pragma GCC unroll 4
    for (int turn = 0; turn < turns; ++turn) {
        __m256i edge = edge_context;
        __m256i corner = corner_context;
#pragma GCC unroll 16
        for (int block = 0; block < block_count; ++block) {
            __m256i& sum = blocks[block].shape.region == Region::edge ? edge : corner;
            sum = plus_row(sum, (&rows[blocks[block].first_row])[contents[block * turns + turn]]);
        }
        edges = _mm256_add_epi16(edges, _mm256_max_epi16(edge, __m256i{}));
        corner_sums = _mm256_add_epi16(corner_sums, _mm256_max_epi16(corner, __m256i{}));
    }
    return head_output(head_for(board), edges, corner_sums);
}

#endif

}  // namespace qiguan::othello
