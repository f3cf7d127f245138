// A game in play, as the referee, one seat or a spectator knows it.
#pragma once

#include <optional>

#include "core/game/game.h"
#include "games/junqi/four/rules/deductions.h"
#include "games/junqi/four/rules/sight.h"

namespace qiguan::junqi::four {

// Whether a game in this mode can start from a position in which every piece is known.
Result<void> check_start(const Position& position, Mode mode);

class State {
public:
    // Forgets whatever may not be seen. `from_layouts` says that no piece has moved yet; otherwise every
    // piece must be known.
    State(const Position& start, Sight sight, bool from_layouts);
    // Forgets the viewer's own pieces too. No move may have been made.
    State for_spectators() const;

    const Position& position() const { return position_; }
    const Sight& sight() const { return sight_; }
    const Deductions& deductions() const { return deductions_; }
    // Whether that seat's flag is shown to all, because its marshal has fallen.
    bool shows_flag(Seat seat) const { return shows_flag_[seat]; }
    Exit exit_of(Seat seat) const { return exits_[seat]; }
    std::optional<Outcome> outcome() const;

    // Says why the seat may not do this. Records may run on past the quiet limit, so that is no reason.
    Result<void> check(Seat seat, Move move) const;
    // A seat may withdraw only if its ally plays on.
    bool may_withdraw(Seat seat) const;

    // Refuses a report that cannot be true, and then changes nothing.
    Result<void> apply(const Report& report);
    void guess(PieceId piece, Kind kind) { deductions_.guess(piece, kind); }

private:
    void hide_pieces();
    bool advance(const Report& report);
    bool is_blocked_as_reported(Seat seat, bool reported) const;

    Position position_;
    Sight sight_;
    PerSeat<bool> shows_flag_;
    PerSeat<Exit> exits_;
    std::optional<Seat> last_out_;
    Deductions deductions_;
};

// "East has lost the flag."
Message describe_exit(Seat seat, Exit exit);

}  // namespace qiguan::junqi::four
