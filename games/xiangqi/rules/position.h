// Where the pieces stand and whose turn it is. It knows nothing of how it came about.
#pragma once

#include "games/xiangqi/rules/attacks.h"

namespace qiguan::xiangqi {

// What it takes to go back over a move.
struct Step {
    std::uint64_t key;  // of the position before it
    Move move;
    Chessman taken;
    int quiet_plies;
};

class Position {
public:
    // For setting up; the board starts empty.
    void put(Square square, Chessman piece);
    void set_turn(Color side);
    void set_counters(int quiet_plies, int move_number);

    Chessman at(Square square) const { return board_[square]; }
    Color turn() const { return turn_; }
    std::uint64_t key() const { return key_; }
    int quiet_plies() const { return quiet_plies_; }  // since the last capture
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
    // Those of them that are not soldiers.
    Bitboard officers() const { return roles_[horse] | roles_[chariot] | roles_[cannon]; }
    Square general_of(Color side) const { return lowest(pieces(side, general)); }

    // The pieces of both sides that could capture on a point, pinned or not, if these points were occupied.
    Bitboard attackers(Square square, const Occupancy& occupancy) const;
    // The pieces that attack a side's general. The other general does when they face each other.
    Bitboard checkers(Color side) const { return checkers(side, general_of(side), occupancy_); }
    // The same if the general stood on that point, and these points were occupied.
    Bitboard checkers(Color side, Square square, const Occupancy& occupancy) const;
    // The same for the side that makes a move, once it is made.
    Bitboard checkers_after(Move move) const;
    bool in_check() const { return checkers(turn_) != 0; }

    // Checks nothing. `Move{}` passes, which only a search does.
    Step play(Move move);
    void undo(const Step& step);

private:
    void remove(Square square);
    void toggle(Square square, Chessman piece);

    PerColor<Bitboard> sides_;
    PerRole<Bitboard> roles_{};
    std::array<Chessman, square_count> board_{};
    Occupancy occupancy_;
    Color turn_ = red;
    std::uint64_t key_ = 0;
    int quiet_plies_ = 0;
    int move_number_ = 1;
};

}  // namespace qiguan::xiangqi
