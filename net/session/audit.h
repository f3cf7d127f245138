// The check at the end of a game with secrets. With the partner's seed and layout, this end plays the
// transcript again from the partner's seat, and compares what an honest program would have said.
#pragma once

#include <vector>

#include "net/session/link_state.h"

namespace qiguan::net {

// Requires that the partner has revealed its secrets. Gives the whole match, in which nothing is hidden, or
// names the first move at which the partner lied.
Result<Match> audit_game(const SeatView& view, const Replica& replica, const LinkState& link_state);

std::vector<Message> audit_verdict(const LinkState& link_state);

// A message that names the move which a step is part of, and then says what is wrong with it.
Message at_move_of(const Step& step, const MatchState& match, const Replica& replica, const Message& wrong);

}  // namespace qiguan::net
