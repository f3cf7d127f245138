#include "games/xiangqi/rules/position.h"

#include "core/base/random.h"

namespace qiguan::xiangqi {
namespace {

constexpr std::uint64_t turn_key = Random(1).next();

constexpr auto piece_keys = [] {
    PerColor<PerRole<std::array<std::uint64_t, square_count>>> keys;
    Random random(turn_key);
    for (const Color side : both_colors)
        for (auto& squares : keys[side])
            for (std::uint64_t& key : squares) key = random.next();
    return keys;
}();

}  // namespace

inline void Position::toggle(Square square, Chessman piece) {
    sides_[piece.side] ^= bit(square);
    roles_[piece.role] ^= bit(square);
    key_ ^= piece_keys[piece.side][piece.role][square];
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
    if (side != turn_) key_ ^= turn_key;
    turn_ = side;
}

void Position::set_counters(int quiet_plies, int move_number) {
    quiet_plies_ = quiet_plies;
    move_number_ = move_number;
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

Step Position::play(Move move) {
    const Step step{key_, move, move ? board_[move.to] : Chessman{}, quiet_plies_};
    if (move) {
        const Chessman piece = board_[move.from];
        if (step.taken) toggle(move.to, step.taken);
        remove(move.from);
        put(move.to, piece);
    }
    // No repetition reaches back over a pass, any more than over a capture.
    quiet_plies_ = step.taken || !move ? 0 : quiet_plies_ + 1;
    if (turn_ == black) ++move_number_;
    set_turn(other(turn_));
    return step;
}

void Position::undo(const Step& step) {
    set_turn(other(turn_));
    if (turn_ == black) --move_number_;
    quiet_plies_ = step.quiet_plies;
    if (!step.move) return;
    put(step.move.from, board_[step.move.to]);
    remove(step.move.to);
    if (step.taken) put(step.move.to, step.taken);
}

}  // namespace qiguan::xiangqi
