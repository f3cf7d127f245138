#include "games/othello/rules/position.h"

#include "games/othello/rules/notation.h"

namespace qiguan::othello {

Result<void> Position::check(Color color, Square square) const {
    if (is_over()) return fail("othello|The game is over: neither side can move.");
    if (color != turn) return fail("othello|It is {0}'s turn.", colour_name(turn));
    if (!(board.empty() & bit(square))) return fail("There is already a disc on {0}.", square_name(square));
    if (!board.flips(square))
        return fail("A disc on {0} would flip nothing. A move must trap an enemy disc.", square_name(square));
    return {};
}

Result<void> Position::check_pass() const {
    if (board.moves()) return fail("{0} has a move, and so may not pass.", colour_name(turn));
    return {};
}

Position position_of(const PerColor<Bitboard>& discs, Color turn) {
    return {{discs[turn], discs[other(turn)]}, turn};
}

Message disc_count(int discs) {
    return discs == 1 ? msg("1 disc") : msg("{0} discs", discs);
}

Message colour_name(Color color) {
    return color == Color::first ? msg("othello|Black") : msg("othello|White");
}

}  // namespace qiguan::othello
