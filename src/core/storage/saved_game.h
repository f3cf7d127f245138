// What a save holds. Commands and screens read it through `player_view` and `record`, which keep the
// secrets of an unfinished game.
#pragma once

#include <concepts>
#include <memory>
#include <utility>
#include <vector>

#include "core/base/fields.h"
#include "core/game/record.h"
#include "core/match/match.h"

namespace qiguan {

// A record shows everything, so this is refused while there are secrets.
Result<Record> record_of(const MatchState& match);

struct SavedGame {
    template <std::derived_from<MatchState> State>
    SavedGame(State state) : match(std::make_unique<State>(std::move(state))) {}

    // Null if it is only one end of a link.
    Match* whole() const { return dynamic_cast<Match*>(match.get()); }
    // Whether the game goes on, with something hidden from a player.
    bool has_secrets() const { return !match->over() && match->status().secrecy != Secrecy::none; }
    // What its owner may see. Null if it has several, who hide things from each other.
    const SeatView* player_view() const;
    Result<Record> record() const { return record_of(*match); }

    std::unique_ptr<MatchState> match;  // a Match, or the SeatView of one end of a link
    std::vector<Fields> link;           // net's lines, which the core stores and does not read
};

}  // namespace qiguan
