// Opening the commitments: the host does it to referee, and both ends do it when the game is over.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "net/session/link_state.h"

namespace qiguan::net {

struct Disclosure {
    std::uint64_t deal = 0;
    std::vector<std::string> actions;  // the partner's secret ones, in order
};

// Whether the partner has shown as many secrets as they committed to, true or not.
bool shows_enough(const MatchState& match, const LinkState& link_state, const Secrets& shown);
// Fails unless each of the partner's commitments has its secret.
Result<Disclosure> open_commitments(const MatchState& match, const LinkState& link_state,
                                    const Secrets& shown);

// Checks a finished game against the partner's secrets, and notes the finding in the link state. If the game
// was true, the match becomes the whole one, in which nothing is hidden.
void run_audit(SavedGame& game, LinkState& link_state, const Secrets& shown);
std::vector<Message> audit_verdict(const LinkState& link_state);

}  // namespace qiguan::net
