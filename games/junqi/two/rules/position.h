// The pieces on the board and their moves. A position is small, so the search uses copy-make.
//
// It never holds what lies under a face-down piece, only how many of each kind are still face down.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "games/junqi/common/rules/army.h"
#include "search/fixed_list.h"

namespace qiguan::junqi {

// No default values, so that a MoveList is left uninitialised until it is filled.
struct Move {
    Square from;
    Square to;  // the same as `from` to turn a piece up

    bool is_flip() const { return from == to; }
    bool operator==(const Move&) const = default;
};

inline constexpr Move no_move{no_square, no_square};

// Three engineers of 34 moves, 18 other pieces of 16, and 50 flips.
inline constexpr std::size_t max_moves = 448;
using MoveList = search::FixedList<Move, max_moves>;

class Position {
public:
    explicit Position(const Rules& rules = {}) : rules_(rules) {}

    const Rules& rules() const { return rules_; }
    Army turn() const { return turn_; }
    int quiet_plies() const { return quiet_plies_; }
    std::uint64_t key() const { return key_; }  // the Zobrist hash

    Bitboard pieces(Army army) const { return face_up_[army]; }
    Bitboard face_up() const { return face_up_[red] | face_up_[blue]; }
    Bitboard face_down() const { return face_down_; }
    Bitboard occupied() const { return face_up() | face_down_; }
    // The face-up pieces that are not known to be immobile.
    Bitboard movers(Army army) const { return face_up_[army] & ~immobile_ & ~headquarters; }
    // These three require a face-up piece on the square.
    Kind kind_at(Square square) const { return kinds_[square]; }
    Army army_at(Square square) const { return has(face_up_[red], square) ? red : blue; }
    Unit unit_at(Square square) const { return {army_at(square), kind_at(square)}; }
    Bitboard find(Unit unit) const;
    // How many of these are on the board: in all, and face down.
    int alive(Unit unit) const { return alive_[unit.army][unit.kind]; }
    int hidden(Unit unit) const { return hidden_[unit.army][unit.kind]; }

    // Where the piece could move or attack, ignoring flip mode's limits on attacks.
    Bitboard reach(Square from) const;
    // Where it may legally move or attack.
    Bitboard targets(Square from) const;
    // Whether this piece may attack the enemy flag now.
    bool may_take_flag(Unit unit) const;
    // In scan order, and the flips last.
    MoveList moves() const;
    bool can_act() const;
    // Needs both pieces to be known.
    Battle battle(Move move) const {
        return has(face_up(), move.to) ? rules_.battle(kinds_[move.from], kinds_[move.to]) : Battle::none;
    }

    void play(Move move) { play(move, battle(move)); }
    void play(Move move, Battle result);
    void turn_up(Square square, Unit unit);
    // A null move, for the search only.
    void pass();

    void put(Square square, Unit unit);
    void put_face_down(Square square) { face_down_ |= bit(square); }
    void add_hidden(Unit unit);
    // Changes what a face-up piece is known to be.
    void relabel(Square square, Kind kind);
    void set_turn(Army army);
    void set_quiet_plies(int plies) { quiet_plies_ = plies; }

private:
    void remove(Square square);

    ByArmy<Bitboard> face_up_{};
    Bitboard face_down_ = 0;
    Bitboard immobile_ = 0;  // mines and flags
    std::uint64_t key_ = 0;
    int quiet_plies_ = 0;
    std::array<Kind, square_count> kinds_{};
    ByArmy<std::array<std::uint8_t, kind_count + 1>> alive_{};
    ByArmy<ByKind<std::uint8_t>> hidden_{};
    Army turn_ = red;
    Rules rules_;
};

// For each soldier, the points that any stronger kind has in `by_kind`. The other kinds get none.
inline ByKind<Bitboard> of_stronger_kinds(const ByKind<Bitboard>& by_kind) {
    ByKind<Bitboard> stronger{};
    for (int kind = general; kind <= engineer; ++kind)
        stronger[kind] = stronger[kind - 1] | by_kind[kind - 1];
    return stronger;
}

// Counts the sequences of `depth` moves in a position with every piece known. Taking a flag ends one.
std::uint64_t perft(const Position& position, int depth);

}  // namespace qiguan::junqi
