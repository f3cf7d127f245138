// A toy game for the tests of the core, with a little of everything that a real one may have.
//
// Players take 1, 2 or 3 stones from a pile, and whoever takes the last wins. With the option secrets=on,
// each first hides a `word W`, and may `roll` to take a number that the deal decides. `note N` is private.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/match/match.h"

namespace qiguan::testing {

const GameKind& nim();
// The same for four seats, in two teams.
const GameKind& team_nim();

Match nim_match(MatchConfig config = {}, std::string_view moves = "");
MatchConfig secret_config(std::uint64_t deal);

}  // namespace qiguan::testing
