// Attack tables: the points that a piece reaches, given the occupied points.
#pragma once

#include <array>
#include <cstdint>

#include "games/xiangqi/rules/board.h"

namespace qiguan::xiangqi {

struct AttackTables {
    template <class Value>
    using PerSquare = std::array<Value, square_count>;
    // Indexed by which of the four neighbouring points are occupied.
    using Leaps = PerSquare<std::array<Bitboard, 16>>;
    // The points of one rank or file, as bit masks.
    struct Slide {
        std::uint16_t open;      // up to the first piece each way, and that piece
        std::uint16_t screened;  // beyond it, up to the second piece and that piece
    };

    AttackTables() noexcept;

    std::array<std::array<Slide, 1 << rank_count>, rank_count>
        slides{};  // by index on the line and occupancy
    // A line's bit mask repeated on every rank, and on every file. Masking one line out is faster than a
    // shift.
    std::array<Bitboard, 1 << rank_count> on_every_rank{};
    std::array<Bitboard, 1 << rank_count> on_every_file{};
    std::array<Bitboard, rank_count> ranks{};
    std::array<Bitboard, file_count> files{};
    std::array<std::uint8_t, 1 << rank_count> line_counts{};  // population counts
    Leaps horse_leaps{};
    Leaps horse_origins{};
    Leaps elephant_leaps{};
    PerSquare<Bitboard> general_steps{};
    PerSquare<Bitboard> advisor_steps{};
    PerSquare<Bitboard> diagonal_neighbours{};
    PerColor<PerSquare<Bitboard>> soldier_steps;
    PerColor<PerSquare<Bitboard>> soldier_origins;
};

extern const AttackTables attack_tables;

// The occupied points, kept by rank and by file so that either is an index into the tables.
class Occupancy {
public:
    void add(Square square) {
        ranks_[rank_of(square) + 1] |= 1 << file_of(square);
        files_[file_of(square)] |= 1 << rank_of(square);
    }
    void remove(Square square) {
        ranks_[rank_of(square) + 1] &= ~(1 << file_of(square));
        files_[file_of(square)] &= ~(1 << rank_of(square));
    }

    Bitboard chariot_attacks(Square square) const { return slide(square, &AttackTables::Slide::open); }
    Bitboard cannon_attacks(Square square) const { return slide(square, &AttackTables::Slide::screened); }
    Bitboard horse_attacks(Square square) const { return attack_tables.horse_leaps[square][legs(square)]; }
    // The points from which a horse attacks this one. Only its diagonal neighbours can block them.
    Bitboard horse_origins(Square square) const { return attack_tables.horse_origins[square][eyes(square)]; }
    Bitboard elephant_attacks(Square square) const {
        return attack_tables.elephant_leaps[square][eyes(square)];
    }

    // For two points of one file or rank.
    int pieces_between(Square one, Square another) const {
        const auto within = [](unsigned line, int low, int high) {
            return attack_tables.line_counts[line & ((1 << high) - (2 << low))];
        };
        if (one > another) return pieces_between(another, one);
        return file_of(one) == file_of(another)
                   ? within(files_[file_of(one)], rank_of(one), rank_of(another))
                   : within(ranks_[rank_of(one) + 1], file_of(one), file_of(another));
    }

    // The points on which the piece could capture.
    [[gnu::always_inline]] Bitboard attacks(Chessman piece, Square square) const {
        switch (piece.role) {
            case general: return attack_tables.general_steps[square];
            case advisor: return attack_tables.advisor_steps[square];
            case elephant: return elephant_attacks(square);
            case horse: return horse_attacks(square);
            case chariot: return chariot_attacks(square);
            case cannon: return cannon_attacks(square);
            default: return attack_tables.soldier_steps[piece.side][square];
        }
    }

private:
    // The occupancy of the two neighbours of `place` on a line, in bits 0 and 2.
    static unsigned beside(unsigned line, int place) { return (line << 1 >> place) & 0b101; }

    unsigned legs(Square square) const {
        const int file = file_of(square);
        const int rank = rank_of(square);
        return beside(ranks_[rank + 1], file) | beside(files_[file], rank) << 1;
    }
    unsigned eyes(Square square) const {
        const int file = file_of(square);
        const int rank = rank_of(square);
        return beside(ranks_[rank], file) | beside(ranks_[rank + 2], file) << 1;
    }
    [[gnu::always_inline]] Bitboard slide(Square square, std::uint16_t AttackTables::Slide::*part) const {
        const int file = file_of(square);
        const int rank = rank_of(square);
        const AttackTables& tables = attack_tables;
        return (tables.on_every_rank[tables.slides[file][ranks_[rank + 1]].*part] & tables.ranks[rank]) |
               (tables.on_every_file[tables.slides[rank][files_[file]].*part] & tables.files[file]);
    }

    std::array<std::uint16_t, rank_count + 2> ranks_{};  // with an empty rank beyond each end
    std::array<std::uint16_t, file_count> files_{};
};

}  // namespace qiguan::xiangqi
