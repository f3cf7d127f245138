#include "core/storage/saved_game.h"

#include <algorithm>

#include "core/match/match_record.h"

namespace qiguan {

const SeatView* SavedGame::player_view() const {
    if (has_secrets() && match->shares_keyboard() && match->status().secrecy == Secrecy::per_seat)
        return nullptr;
    return &match->view(match->lone_human().value_or(Seat::first));
}

Result<Record> record_of(const MatchState& match) {
    const bool hides = match.status().secrecy != Secrecy::none;
    if (const auto* whole = dynamic_cast<const Match*>(&match)) {
        if (hides && !match.over())
            return fail("This game has hidden pieces, so it has no record until it is over.");
        return to_record(*whole);
    }
    const auto is_hidden = [](const Ply& ply) { return ply.entry().action.empty(); };
    if (hides || std::ranges::any_of(match.log(), is_hidden))
        return fail("This save holds only one side's view of the game, which is not enough for a record.");
    const auto revealed = Match::verify_and_reveal(match.view(Seat::first), 0, {});
    return revealed ? to_record(*revealed) : revealed.failure();
}

}  // namespace qiguan
