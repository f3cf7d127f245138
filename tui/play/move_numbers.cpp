#include "tui/play/move_numbers.h"

#include <algorithm>

#include "core/base/limits.h"

namespace qiguan::tui {

MoveNumbers::MoveNumbers(const MatchState& match) : in_pairs_(match.kind().numbers_pairs) {
    const auto first = std::ranges::find_if(match.log(), &Ply::is_move);
    skipped_ = first != match.log().end() && first->entry().seat != Seat::first ? 1 : 0;
}

int MoveNumbers::of(int moves) const {
    return in_pairs_ && moves > 0 ? (moves + skipped_ + 1) / 2 : moves;
}

int MoveNumbers::moves_to(int number) const {
    return in_pairs_ && number > 0 ? std::max(2 * std::min<int>(number, limits::tree_moves) - 1 - skipped_, 1)
                                   : number;
}

Message MoveNumbers::name(int moves) const {
    if (moves == 0) return msg("the start");
    return in_pairs_ ? msg("pairs|move {0}", of(moves)) : msg("move {0}", moves);
}

Message MoveNumbers::name(int moves, int all) const {
    if (moves == 0) return name(0);
    return in_pairs_ ? msg("pairs|move {0} of {1}", of(moves), of(all)) : msg("move {0} of {1}", moves, all);
}

}  // namespace qiguan::tui
