#include "games/xiangqi/rules/illegal_reason.h"

#include <cstdlib>

#include "games/xiangqi/rules/movegen.h"
#include "games/xiangqi/rules/names.h"

namespace qiguan::xiangqi {
namespace {

Message why_unreachable(const Position& position, Move move) {
    const auto [role, side] = position.at(move.from);
    const int files = std::abs(file_of(move.to) - file_of(move.from));
    const int ranks = std::abs(rank_of(move.to) - rank_of(move.from));
    const bool straight = files == 0 || ranks == 0;
    switch (role) {
        case general:
            if (files + ranks == 1) return msg("The general may not leave the palace.");
            return msg("The general moves one point along a line.");
        case advisor:
            if (files == 1 && ranks == 1) return msg("An advisor may not leave the palace.");
            return msg("An advisor moves one point diagonally.");
        case elephant:
            if (files != 2 || ranks != 2) return msg("An elephant moves exactly two points diagonally.");
            if (across_river(side, move.to)) return msg("An elephant may not cross the river.");
            return msg("The elephant's eye is blocked.");
        case horse:
            if (files * ranks == 2) return msg("The horse's leg is blocked.");
            return msg("A horse moves one point straight and then one diagonally.");
        case chariot:
            if (straight) return msg("A chariot cannot jump over a piece.");
            return msg("A chariot moves in a straight line.");
        case cannon:
            if (!straight) return msg("A cannon moves in a straight line.");
            if (position.at(move.to)) return msg("A cannon captures by jumping over exactly one piece.");
            return msg("A cannon jumps only when it captures.");
        default:
            if (rank_for(side, move.to) < rank_for(side, move.from))
                return msg("A soldier never moves back.");
            if (files == 1 && ranks == 0)
                return msg("A soldier moves sideways only after crossing the river.");
            return msg("A soldier moves one point along a line.");
    }
}

Message why_unsafe(const Position& position, Move move) {
    const Bitboard checkers = position.checkers_after(move);
    const Square square = lowest(checkers);
    const Chessman checker = position.at(square);
    const Message place = point_name(square, checker.side);
    if (checker.role == general) return msg("The generals may not face each other.");
    if (contains(position.checkers(position.turn()), square))
        return msg("The general would still be in check from the {0} on {1}.", piece_name(checker), place);
    return msg("That would expose the general to the {0} on {1}.", piece_name(checker), place);
}

}  // namespace

Message why_illegal(const Position& position, Move move) {
    const Chessman piece = position.at(move.from);
    if (!piece) return msg("There is no piece on {0}.", point_name(move.from, position.turn()));
    if (piece.side != position.turn())
        return msg("The {0} on {1} is {2}'s, and {3} is to move.", piece_name(piece),
                   point_name(move.from, piece.side), side_name(piece.side), side_name(position.turn()));
    if (!move) return msg("The piece has to move to another point.");
    if (contains(position.pieces(piece.side), move.to))
        return msg("{0}'s own {1} stands on {2}.", side_name(piece.side), piece_name(position.at(move.to)),
                   point_name(move.to, piece.side));
    if (!contains(destinations(position, move.from), move.to)) return why_unreachable(position, move);
    return why_unsafe(position, move);
}

}  // namespace qiguan::xiangqi
