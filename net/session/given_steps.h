// A game that has begun before its transcript does: from --moves, or in release 1.0.0.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "core/match/seat_view.h"
#include "net/protocol/transcript.h"

namespace qiguan::net {

// The commitments to secret actions, by their places among the log's events.
using Seals = std::map<std::size_t, std::string>;

// The view's log and ending as steps. Both seats' views of one game give the same.
std::vector<Step> given_steps(const SeatView& view, const Seals& seals = {});

}  // namespace qiguan::net
