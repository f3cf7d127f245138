#include "games/xiangqi/engine/material.h"

#include <algorithm>
#include <cstddef>

namespace qiguan::xiangqi {
namespace {

// By rank from a side's own end, and by file from the edge to the centre.
using Placement = std::array<std::array<std::int16_t, 5>, rank_count>;

// clang-format off
constexpr PerRole<Placement> placements{{
    {{{0, 0, 0, -14, 0}, {0, 0, 0, -44, -36}, {0, 0, 0, -70, -64}}},  // general
    {{{0, 0, 0, 0, 0}, {0, 0, 0, 0, 12}, {0, 0, 0, -8, 0}}},          // advisor
    {{{0, 0, 0, 0, 0}, {}, {-12, 0, 0, 0, 16}, {}, {0, 0, -6, 0, 0}}},  // elephant
    {{{-24, -18,  -8, -12, -20},  // horse
      {-16,  -6,   2,   0, -40},
      {  0,   4,  14,  14,   6},
      {  0,  10,  16,  14,  18},
      {  0,  18,  28,  28,  28},
      {  4,  28,  32,  38,  36},
      { 12,  42,  38,  50,  38},
      { 12,  26,  44,  44,  38},
      {  4,  20,  54,  34,  10},
      { -8,   0,   6,  16,  -4}}},
    {{{-20,  10,   2,  12,   0},  // chariot
      {  2,  12,   8,  20,  -4},
      { -4,  12,   8,  18,  14},
      {  4,  18,  12,  24,  24},
      { 14,  28,  24,  30,  30},
      { 16,  26,  24,  32,  32},
      { 16,  28,  28,  36,  36},
      { 12,  18,  16,  30,  30},
      { 14,  24,  20,  38,  36},
      { 14,  18,  14,  28,  26}}},
    {{{ -4,  -2,   2,   6,   4},  // cannon
      {  0,   4,   4,   8,   8},
      {  4,   2,  10,  10,  24},
      {  0,   0,   0,   0,  16},
      { -2,   0,   6,   2,  20},
      {  0,   0,   0,   2,  20},
      {  0,   6,   6,   4,  24},
      {  4,   4,   0, -10,   0},
      {  6,   6,   0,  -8, -14},
      { 20,  16,   0, -10, -14}}},
    {{{},                         // soldier
      {},
      {},
      { -4,   0,  -2,   0,  16},
      {  0,   0,  16,   0,  22},
      { 36,  46,  56,  66,  74},
      { 48,  68,  82,  98, 104},
      { 48,  72, 100, 124, 130},
      { 40,  66, 100, 130, 146},
      { -6,   0,   8,  20,  28}}},
}};
// clang-format on

}  // namespace

constexpr PerColor<PerRole<std::array<std::int16_t, square_count>>> piece_square_values = [] {
    PerColor<PerRole<std::array<std::int16_t, square_count>>> worth;
    for (const Color side : both_colors)
        for (const Role role : all_roles)
            for (const Square square : Squares(whole_board)) {
                const int file = std::min(file_of(square), file_count - 1 - file_of(square));
                worth[side][role][square] =
                    role_values[role] + placements[role][rank_for(side, square)][file];
            }
    return worth;
}();

int static_exchange(const Position& position, Move move) {
    static constexpr std::array cheapest_first{soldier, advisor, elephant, horse, cannon, chariot, general};
    static constexpr int general_worth = 10'000;
    const auto worth_there = [&](Chessman piece) {
        return piece.role == general ? general_worth : piece_square_values[piece.side][piece.role][move.to];
    };

    std::array<int, 32> gains{position.at(move.to) ? worth_there(position.at(move.to)) : 0};
    Occupancy occupancy = position.occupancy();
    occupancy.add(move.to);
    Bitboard waiting = position.pieces() & ~bit(move.to);
    std::size_t captures = 0;
    for (Square from = move.from;;) {
        const Chessman standing = position.at(from);
        occupancy.remove(from);
        waiting &= ~bit(from);
        const Bitboard takers =
            position.attackers(move.to, occupancy) & waiting & position.pieces(other(standing.side));
        if (takers == 0) break;
        gains[captures + 1] = worth_there(standing) - gains[captures];
        ++captures;
        const Role* role = std::ranges::find_if(
            cheapest_first, [&](Role one) { return (takers & position.pieces(one)) != 0; });
        from = lowest(takers & position.pieces(*role));
    }
    for (; captures > 0; --captures) gains[captures - 1] = std::min(gains[captures - 1], -gains[captures]);
    return gains[0];
}

}  // namespace qiguan::xiangqi
