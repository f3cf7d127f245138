#include "games/xiangqi/rules/position.h"

#include "core/base/random.h"

namespace qiguan::xiangqi {
namespace {

constexpr std::uint64_t zobrist_turn = Random(1).next();

constexpr auto zobrist_pieces = [] {
    PerColor<PerRole<std::array<std::uint64_t, square_count>>> keys;
    Random random(zobrist_turn);
    for (const Color side : both_colors)
        for (auto& squares : keys[side])
            for (std::uint64_t& key : squares) key = random.next();
    return keys;
}();

}  // namespace

inline void Position::toggle(Square square, Chessman piece) {
    sides_[piece.side] ^= bit(square);
    roles_[piece.role] ^= bit(square);
    key_ ^= zobrist_pieces[piece.side][piece.role][square];
}

void Position::put(Square square, Chessman piece) {
    board_[square] = piece;
    occupancy_.add(square);
    toggle(square, piece);
}

inline void Position::remove(Square square) {
    toggle(square, board_[square]);
    occupancy_.remove(square);
    board_[square] = {};
}

void Position::set_turn(Color side) {
    if (side != turn_) key_ ^= zobrist_turn;
    turn_ = side;
}

void Position::set_counters(int plies_since_capture, int move_number) {
    plies_since_capture_ = plies_since_capture;
    move_number_ = move_number;
}

std::uint64_t Position::key_after(Move move) const {
    const auto key_of = [](Chessman piece, Square square) {
        return piece ? zobrist_pieces[piece.side][piece.role][square] : 0;
    };
    if (!move) return key_ ^ zobrist_turn;
    return key_ ^ zobrist_turn ^ key_of(at(move.from), move.from) ^ key_of(at(move.from), move.to) ^
           key_of(at(move.to), move.to);
}

Bitboard Position::attackers(Square square, const Occupancy& occupancy) const {
    return (occupancy.chariot_attacks(square) & roles_[chariot]) |
           (occupancy.cannon_attacks(square) & roles_[cannon]) |
           (occupancy.horse_origins(square) & roles_[horse]) |
           (occupancy.elephant_attacks(square) & roles_[elephant]) |
           (attack_tables.advisor_steps[square] & roles_[advisor]) |
           (attack_tables.general_steps[square] & roles_[general]) |
           (attack_tables.soldier_origins[red][square] & pieces(red, soldier)) |
           (attack_tables.soldier_origins[black][square] & pieces(black, soldier));
}

Bitboard Position::checkers(Color side, Square square, const Occupancy& occupancy) const {
    return sides_[other(side)] & ((occupancy.chariot_attacks(square) & (roles_[chariot] | roles_[general])) |
                                  (occupancy.cannon_attacks(square) & roles_[cannon]) |
                                  (occupancy.horse_origins(square) & roles_[horse]) |
                                  (attack_tables.soldier_origins[other(side)][square] & roles_[soldier]));
}

Bitboard Position::checkers_after(Move move) const {
    const auto [role, side] = board_[move.from];
    Occupancy after = occupancy_;
    after.remove(move.from);
    after.add(move.to);
    return checkers(side, role == general ? move.to : general_of(side), after) & ~bit(move.to);
}

PlayedMove Position::play(Move move) {
    const PlayedMove played{key_, move, move ? board_[move.to] : Chessman{}, plies_since_capture_};
    if (move) {
        const Chessman piece = board_[move.from];
        if (played.captured) toggle(move.to, played.captured);
        remove(move.from);
        put(move.to, piece);
    }
    // A null move resets the counter like a capture, so that no repetition spans it.
    plies_since_capture_ = played.captured || !move ? 0 : plies_since_capture_ + 1;
    if (turn_ == black) ++move_number_;
    set_turn(other(turn_));
    return played;
}

void Position::undo(const PlayedMove& played) {
    set_turn(other(turn_));
    if (turn_ == black) --move_number_;
    plies_since_capture_ = played.plies_since_capture;
    if (!played.move) return;
    put(played.move.from, board_[played.move.to]);
    remove(played.move.to);
    if (played.captured) put(played.move.to, played.captured);
}

}  // namespace qiguan::xiangqi
