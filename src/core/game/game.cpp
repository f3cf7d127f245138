#include "core/game/game.h"

namespace qiguan {

Result<MoveInfo> referee_apply(Game& referee, Seat seat, std::string_view action) {
    const auto event = referee.judge(seat, action);
    if (!event) return event.failure();
    return referee.apply(seat, event->referee);
}

Result<MoveInfo> referee_play(Game& referee, Seat seat, std::string_view typed) {
    const auto action = referee.parse(seat, typed);
    if (!action) return action.failure();
    return referee_apply(referee, seat, action->text);
}

Seat next_to_act(const Status& status) {
    for (const Seat seat : all_seats)
        if (status.may_act[seat]) return seat;
    return status.turn;
}

}  // namespace qiguan
