#include "tests/support/random_play.h"

#include <algorithm>
#include <stdexcept>

namespace qiguan::testing {

Turn random_turn(const Match& match, Random& random, bool in_haste) {
    const Status& status = match.status();
    const Seat seat =
        status.may_act.first && status.may_act.second ? random.pick(both_seats) : next_to_act(status);
    if (status.phase == Phase::setup && match.kind().layouts)
        return {seat, "layout " + match.kind().layouts->random(random)};
    const auto choices = match.view(seat).choices(seat);
    if (choices.empty()) throw std::logic_error("there is no choice in " + match.fullest_view().position());
    const auto pickless =
        std::ranges::find_if(choices, [](const Choice& choice) { return choice.picks.empty(); });
    return {seat, (in_haste && pickless != choices.end() ? *pickless : random.pick(choices)).action};
}

Result<void> take_turn(Match& match, const Turn& turn) {
    const auto action = match.read(turn.seat, turn.typed);
    return action ? match.play(turn.seat, *action) : action.failure();
}

}  // namespace qiguan::testing
