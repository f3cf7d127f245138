// A match as its referee knows it, with every secret. It judges each action, and tells each seat's view
// what that seat may hear. Nothing in tui may name this class.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/match/seat_view.h"

namespace qiguan {

// A result that a record states and the rules do not give, such as "W+R". It holds for as long as the match
// has this number of moves and this position.
struct RecordedResult {
    std::string result;
    int moves = 0;
    std::string position;
};

class Match final : public MatchState {
public:
    static Result<Match> start(const GameKind& kind, MatchConfig config);
    // Rebuilds the whole match from one seat's view, the deal, and the others' secret actions in order.
    // Refuses, naming the move, if an honest referee would have told that seat anything else. A game
    // whose pieces were drawn one at a time has no deal, and gives the position that they add up to.
    static Result<Match> verify_and_reveal(const SeatView& view, std::uint64_t deal,
                                           const std::vector<std::string>& secrets,
                                           const std::string& dealt_position = {});

    // The views point into it, so a move must tell them of its new place.
    Match(Match&& other) noexcept : MatchState(static_cast<MatchState&&>(other)) { take_rest_of(other); }
    Match& operator=(Match&& other) noexcept;

    const Game& referee() const { return log_.game(); }
    const SeatView& view(Seat seat) const override { return views_[static_cast<std::size_t>(seat)]; }

    // Judges an action and adds it; a note goes to its seat's view alone. It serves records too, so it goes
    // on past a repetition or a move limit.
    Result<void> play(Seat seat, const Action& action);
    // The same for what a player typed or picked, in any notation, if it is their turn.
    Result<void> play_typed(Seat seat, std::string_view typed);
    Result<void> replay(const LogEntry& entry) override;
    bool withdraw(const Ending& ending) override;
    // The events, and every seat's notes in their places between them.
    std::vector<const LogEntry*> entries() const;
    // The event at that index of the log, as spectators hear it.
    LogEntry public_entry(std::size_t index) const;

    void take_back(std::size_t events) override;
    // Goes back to at most that many events, as a step through a record does: it is no undo to redo or to
    // count as help. The match must hold no notes.
    void rewind(std::size_t events);
    // Replays a move and what follows it, up to the next move, or up to this seat's next move.
    Result<void> redo(std::optional<Seat> seat);
    // What redo would play, the next last.
    const std::vector<LogEntry>& undone() const { return undone_; }
    void set_undone(std::vector<LogEntry> undone) { undone_ = std::move(undone); }

    // For a resumed game that goes on with other players, or another seed for the computer.
    void replace_players(const PerSeat<Player>& players, std::uint64_t seed);
    // The views' boards show every piece once the game is over, or if nobody here plays. After this call
    // they always do, as befits a record.
    void reveal_boards();

    std::optional<RecordedResult> recorded_result;

private:
    using MatchState::MatchState;

    void refresh() override;
    void take_rest_of(Match& other);

    std::vector<SeatView> views_;  // by seat
    std::vector<LogEntry> undone_;
    std::map<std::size_t, std::string> overheard_;  // by index, where it is not the referee's event
    bool always_revealed_ = false;
};

}  // namespace qiguan
