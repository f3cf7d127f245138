#include "games/junqi/four/rules/position.h"

namespace qiguan::junqi::four {

Position::Position() {
    occupants_.fill(no_piece);
    squares_.fill(no_square);
    kinds_.fill(unknown);
}

Square Position::find(Seat seat, Kind kind) const {
    for (const PieceId piece : pieces_of(seat))
        if (kinds_[piece] == kind && squares_[piece] != no_square) return squares_[piece];
    return no_square;
}

bool Position::reaches(Square from, Square to, bool may_turn) const {
    bool found = false;
    for_each_in_reach(from, may_turn, [&](Square square) { found |= square == to; });
    return found;
}

std::vector<Square> Position::targets(Square from) const {
    std::vector<Square> found;
    for_each_target(from, kind_at(from) == engineer || kind_at(from) == unknown,
                    [&](Square to) { found.push_back(to); });
    return found;
}

// An engineer that can turn could also stop short of the corner.
bool Position::has_target(Square from) const {
    bool found = false;
    for_each_target(from, false, [&](Square /*to*/) { found = true; });
    return found;
}

std::vector<Move> Position::moves() const {
    std::vector<Move> found;
    for (const PieceId piece : pieces_of(turn_))
        if (may_move(piece))
            for (const Square to : targets(squares_[piece])) found.push_back({squares_[piece], to});
    return found;
}

std::vector<Square> Position::route(Move move) const {
    std::vector<Square> passed;
    const auto& rays = links[move.from].rays;
    if (reaches(move.from, move.to, false)) {
        for (std::size_t last = 0; last < rays.size(); ++last)
            for (std::size_t index = 0; rays[last].square == move.to && index < last; ++index)
                if (rays[index].if_blocked > last) passed.push_back(rays[index].square);
        return passed;
    }
    BySquare<Square> came_from;
    came_from.fill(move.from);
    flood_railways(move.from, [&](Square to, Square before) { came_from[to] = before; });
    for (Square at = came_from[move.to]; at != move.from; at = came_from[at]) passed.push_back(at);
    return passed;
}

void Position::play(Move move, Battle result) {
    const PieceId mover = piece_at(move.from);
    remove(move.from);
    if (kills_defender(result)) remove(move.to);
    if (!kills_attacker(result)) put(mover, move.to);
    quiet_plies_ = result == Battle::none ? quiet_plies_ + 1 : 0;
}

void Position::remove_army(Seat seat) {
    for (const PieceId piece : pieces_of(seat))
        if (squares_[piece] != no_square) remove(squares_[piece]);
}

void Position::put(PieceId piece, Square square) {
    occupants_[square] = static_cast<std::uint8_t>(piece);
    squares_[piece] = square;
    ++left_[owner_of(piece)];
}

void Position::remove(Square square) {
    --left_[owner_at(square)];
    squares_[occupants_[square]] = no_square;
    occupants_[square] = no_piece;
}

}  // namespace qiguan::junqi::four
