#include "games/xiangqi/rules/attacks.h"

namespace qiguan::xiangqi {
namespace {

struct Offset {
    int files;
    int ranks;
};

// In the order of the bits of Occupancy::legs and Occupancy::eyes.
constexpr std::array<Offset, 4> straight_offsets{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
constexpr std::array<Offset, 4> diagonal_offsets{{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}};

// Empty if it is off the board.
Bitboard shifted(Square square, int files, int ranks) {
    const int file = file_of(square) + files;
    const int rank = rank_of(square) + ranks;
    return on_board(file, rank) ? bit(square_at(file, rank)) : 0;
}

AttackTables::Slide slide_from(int place, unsigned occupied) {
    AttackTables::Slide slide{};
    for (const int direction : {-1, 1}) {
        unsigned passed = 0;
        for (int at = place + direction; at >= 0 && at < rank_count && passed < 2; at += direction) {
            (passed == 0 ? slide.open : slide.screened) |= 1 << at;
            passed += (occupied >> at) & 1;
        }
    }
    return slide;
}

void add_leaps(AttackTables& tables, Square square, unsigned blocked) {
    constexpr Bitboard red_half = (Bitboard{1} << (square_count / 2)) - 1;
    const Bitboard own_half = contains(red_half, square) ? red_half : ~red_half;
    for (unsigned way = 0; way < 4; ++way) {
        if (((blocked >> way) & 1) != 0) continue;
        const auto [x, y] = straight_offsets[way];
        tables.horse_leaps[square][blocked] |=
            shifted(square, 2 * x + y, 2 * y + x) | shifted(square, 2 * x - y, 2 * y - x);
        const auto [files, ranks] = diagonal_offsets[way];
        tables.horse_origins[square][blocked] |=
            shifted(square, 2 * files, ranks) | shifted(square, files, 2 * ranks);
        tables.elephant_leaps[square][blocked] |= shifted(square, 2 * files, 2 * ranks) & own_half;
    }
}

void add_steps(AttackTables& tables, Square square) {
    Bitboard straight = 0;
    Bitboard diagonal = 0;
    for (const auto [files, ranks] : straight_offsets) straight |= shifted(square, files, ranks);
    for (const auto [files, ranks] : diagonal_offsets) diagonal |= shifted(square, files, ranks);
    tables.diagonal_neighbours[square] = diagonal;

    for (const Color side : both_colors) {
        for (const Square to : Squares(straight | diagonal))
            if (in_palace(side, square) && in_palace(side, to))
                (contains(straight, to) ? tables.general_steps : tables.advisor_steps)[square] |= bit(to);

        Bitboard& steps = tables.soldier_steps[side][square];
        steps = shifted(square, 0, forward(side));
        if (across_river(side, square)) steps |= straight & rank_points(rank_of(square));
        for (const Square to : Squares(steps)) tables.soldier_origins[side][to] |= bit(square);
    }
}

}  // namespace

AttackTables::AttackTables() noexcept {
    for (unsigned line = 0; line < line_counts.size(); ++line)
        for (int place = 0; place < rank_count; ++place) {
            slides[place][line] = slide_from(place, line);
            if (((line >> place) & 1) == 0) continue;
            if (place < file_count) on_every_rank[line] |= file_points(place);
            on_every_file[line] |= rank_points(place);
            ++line_counts[line];
        }
    for (const Square square : Squares(whole_board)) {
        ranks[rank_of(square)] |= bit(square);
        files[file_of(square)] |= bit(square);
        add_steps(*this, square);
        for (unsigned blocked = 0; blocked < 16; ++blocked) add_leaps(*this, square, blocked);
    }
}

const AttackTables attack_tables;

}  // namespace qiguan::xiangqi
