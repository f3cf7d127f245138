// A position: the pieces, the side to move and the Zobrist key. The moves that led to it are in History.
#pragma once

#include <array>
#include <cstdint>

#include "games/xiangqi/rules/attacks.h"

namespace qiguan::xiangqi {

// The undo record of a move.
struct PlayedMove {
    std::uint64_t key;  // of the position before it
    Move move;
    Chessman captured;
    int plies_since_capture;
};

class Position {
public:
    // For setting up; the board starts empty.
    void put(Square square, Chessman piece);
    void set_turn(Color side);
    void set_counters(int plies_since_capture, int move_number);

    Chessman at(Square square) const { return board_[square]; }
    Color turn() const { return turn_; }
    std::uint64_t key() const { return key_; }
    std::uint64_t key_after(Move move) const;
    int plies_since_capture() const { return plies_since_capture_; }  // since the last capture
    int move_number() const { return move_number_; }
    const Occupancy& occupancy() const { return occupancy_; }

    Bitboard pieces() const { return sides_.first | sides_.second; }
    Bitboard pieces(Color side) const { return sides_[side]; }
    Bitboard pieces(Role role) const { return roles_[role]; }
    Bitboard pieces(Color side, Role role) const { return sides_[side] & roles_[role]; }
    // The pieces that can cross the river.
    Bitboard attacking_pieces() const {
        return pieces() & ~(roles_[general] | roles_[advisor] | roles_[elephant]);
    }
    // Horses, chariots and cannons.
    Bitboard major_pieces() const { return roles_[horse] | roles_[chariot] | roles_[cannon]; }
    Square general_of(Color side) const { return lowest(pieces(side, general)); }

    // The pieces of both sides that could capture on a point, pinned or not, if these points were occupied.
    Bitboard attackers(Square square, const Occupancy& occupancy) const;
    // The pieces that attack a side's general. The other general does when they face each other.
    Bitboard checkers(Color side) const { return checkers(side, general_of(side), occupancy_); }
    // The pieces that would attack the general on `square`, given `occupancy`.
    Bitboard checkers(Color side, Square square, const Occupancy& occupancy) const;
    // The pieces that would attack the mover's general after the move.
    Bitboard checkers_after(Move move) const;
    bool in_check() const { return checkers(turn_) != 0; }

    // Does not check legality. `Move{}` is the search's null move.
    PlayedMove play(Move move);
    void undo(const PlayedMove& played);

private:
    void remove(Square square);
    void toggle(Square square, Chessman piece);

    PerColor<Bitboard> sides_;
    PerRole<Bitboard> roles_{};
    std::array<Chessman, square_count> board_{};
    Occupancy occupancy_;
    Color turn_ = red;
    std::uint64_t key_ = 0;
    int plies_since_capture_ = 0;
    int move_number_ = 1;
};

}  // namespace qiguan::xiangqi
