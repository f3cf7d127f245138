#include "tests/support/random_play.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace qiguan::testing {

Turn random_turn(const Match& match, Random& random, bool in_haste) {
    const Status& status = match.status();
    std::vector<Seat> waiting;
    for (const Seat seat : match.seats())
        if (status.may_act[seat]) waiting.push_back(seat);
    const Seat seat = waiting.size() > 1 ? random.pick(waiting) : next_to_act(status);
    if (status.phase == Phase::setup && match.kind().layouts)
        return {seat, "layout " + match.kind().layouts->random(random)};
    const auto choices = match.view(seat).game().choices(seat);
    if (choices.empty()) throw std::logic_error("there is no choice in " + match.referee().position());
    const auto pickless =
        std::ranges::find_if(choices, [](const Choice& choice) { return choice.picks.empty(); });
    return {seat, (in_haste && pickless != choices.end() ? *pickless : random.pick(choices)).action};
}

Result<void> take_turn(Match& match, const Turn& turn) {
    return match.play_typed(turn.seat, turn.typed);
}

}  // namespace qiguan::testing
