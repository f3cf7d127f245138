#include "games/junqi/two/rules/illegal_reason.h"

#include <string>

#include "games/junqi/common/rules/names.h"
#include "games/junqi/two/rules/notation.h"

namespace qiguan::junqi {
namespace {

Failure why_out_of_reach(const Position& position, Move move) {
    const auto [from, to] = move;
    const std::string start = text_of(from);
    const std::string end = text_of(to);
    const bool may_turn = position.kind_at(from) == engineer;
    if (has(straight_reach(from, 0), to) || (may_turn && has(engineer_reach(from, 0), to)))
        return fail("A piece blocks the railway from {0} to {1}.", start, end);
    if (file_of(from) == file_of(to) && rank_of(from) + rank_of(to) == rank_count - 1 &&
        file_of(from) % 2 == 1)
        return fail("The mountains lie between {0} and {1}. Cross on file a, c or e.", start, end);
    if (has(engineer_reach(from, 0), to)) return fail("Only an engineer may turn a corner on the railway.");
    return fail("{0} is not one step from {1}, and no railway joins them.", end, start);
}

Failure why_flag_is_safe(const Position& position) {
    if (position.alive({enemy_of(position.turn()), mine}) > 0)
        return fail("The flag is safe until all three mines of its colour are gone.");
    if (position.rules().flag_taker == FlagTaker::weakest)
        return fail("Only your weakest surviving soldier may take the flag.");
    return fail("Only an engineer or a bomb may take the flag.");
}

}  // namespace

Result<void> check_mover(const Position& position, Square from) {
    const std::string name = text_of(from);
    if (has(position.face_down(), from))
        return fail("The piece on {0} is face down. Turn it up first.", name);
    if (!has(position.face_up(), from)) return fail("junqi|There is no piece on {0}.", name);
    if (position.army_at(from) != position.turn()) return fail("junqi|The piece on {0} is not yours.", name);
    if (position.kind_at(from) == mine) return fail("A mine never moves.");
    if (position.kind_at(from) == flag) return fail("The flag never moves.");
    if (has(headquarters, from)) return fail("A piece in a headquarters never moves again.");
    return {};
}

Result<void> check_move(const Position& position, Move move) {
    const auto [from, to] = move;
    if (move.is_flip()) {
        if (has(position.face_down(), from)) return {};
        if (auto mover = check_mover(position, from); !mover) return mover;
        return fail("Say where the piece on {0} goes too, as in a6-a7.", text_of(from));
    }
    if (auto mover = check_mover(position, from); !mover) return mover;
    if (has(position.targets(from), to)) return {};

    if (has(position.pieces(position.turn()), to))
        return fail("junqi|Your own piece stands on {0}.", text_of(to));
    if (has(position.face_down(), to)) return fail("A face-down piece cannot be attacked.");
    if (has(position.face_up() & camps, to)) return fail("A piece in a camp cannot be attacked.");
    if (!has(position.reach(from), to)) return why_out_of_reach(position, move);
    if (position.kind_at(to) == flag) return why_flag_is_safe(position);
    return fail("The {0} would lose to the {1}, and flip mode forbids that.", name_of(position.kind_at(from)),
                name_of(position.kind_at(to)));
}

}  // namespace qiguan::junqi
