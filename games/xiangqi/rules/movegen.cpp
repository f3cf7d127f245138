#include "games/xiangqi/rules/movegen.h"

namespace qiguan::xiangqi {
namespace {

[[gnu::always_inline]] inline Bitboard reach_of(const Position& position, Chessman piece, Square from) {
    const Bitboard attacks = position.occupancy().attacks(piece, from);
    if (piece.role != cannon) return attacks & ~position.pieces(piece.side);
    return (attacks & position.pieces(other(piece.side))) |
           (position.occupancy().chariot_attacks(from) & ~position.pieces());
}

template <Role Kind>
void add_moves(MoveList& moves, const Position& position, Bitboard targets, Bitboard sensitive,
               Bitboard checkers) {
    for (const Square from : Squares(position.pieces(position.turn(), Kind))) {
        const Bitboard reached = reach_of(position, {Kind, position.turn()}, from) & targets;
        const Bitboard needs_test = contains(sensitive, from) ? reached : reached & (sensitive | checkers);
        // The other moves cannot change whether the general is in check.
        if (checkers == 0)
            for_each_square(reached & ~needs_test, [&](Square to) { moves.push_back({from, to}); });
        for (const Square to : Squares(needs_test))
            if (position.checkers_after({from, to}) == 0) moves.push_back({from, to});
    }
}

}  // namespace

Bitboard check_sensitive_points(const Position& position, Color side) {
    const Square square = position.general_of(side);
    const Bitboard enemies = position.pieces(other(side));
    const Bitboard shooters =
        enemies & (position.pieces(chariot) | position.pieces(cannon) | position.pieces(general));

    Bitboard points = bit(square);
    for (const Bitboard line : {file_points(file_of(square)), rank_points(rank_of(square))})
        if ((line & shooters) != 0) points |= line;
    if ((attack_tables.horse_origins[square][0] & enemies & position.pieces(horse)) != 0)
        points |= attack_tables.diagonal_neighbours[square];
    return points;
}

Bitboard destinations(const Position& position, Square from) {
    return reach_of(position, position.at(from), from);
}

bool is_legal(const Position& position, Move move) {
    return contains(position.pieces(position.turn()), move.from) &&
           contains(destinations(position, move.from), move.to) && position.checkers_after(move) == 0;
}

MoveList legal_moves(const Position& position, Bitboard targets) {
    return legal_moves(position, targets, position.checkers(position.turn()));
}

MoveList legal_moves(const Position& position, Bitboard targets, Bitboard checkers) {
    const Bitboard sensitive = check_sensitive_points(position, position.turn());
    MoveList moves;
    add_moves<chariot>(moves, position, targets, sensitive, checkers);
    add_moves<cannon>(moves, position, targets, sensitive, checkers);
    add_moves<horse>(moves, position, targets, sensitive, checkers);
    add_moves<soldier>(moves, position, targets, sensitive, checkers);
    add_moves<elephant>(moves, position, targets, sensitive, checkers);
    add_moves<advisor>(moves, position, targets, sensitive, checkers);
    add_moves<general>(moves, position, targets, sensitive, checkers);
    return moves;
}

std::uint64_t perft(Position& position, int depth) {
    if (depth <= 0) return 1;
    const MoveList moves = legal_moves(position);
    if (depth == 1) return moves.size();
    std::uint64_t leaves = 0;
    for (const Move move : moves) {
        const PlayedMove played = position.play(move);
        leaves += perft(position, depth - 1);
        position.undo(played);
    }
    return leaves;
}

}  // namespace qiguan::xiangqi
