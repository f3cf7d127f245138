// A match as one seat knows it. Screens, commands, computer players and the ends of a link get nothing
// else, so none of them can show or use another seat's secret.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "core/match/match_state.h"

namespace qiguan {

class SeatView final : public MatchState {
public:
    // The deal is left out of its configuration.
    static Result<SeatView> start(const GameKind& kind, MatchConfig config, Seat seat);
    // What is public, seen from the first seat's side. It replays the entries of Match::public_entry.
    static Result<SeatView> start_spectating(const GameKind& kind, MatchConfig config);

    Seat seat() const { return seat_; }
    const SeatView& view(Seat /*seat*/) const override { return *this; }
    // The seat's copy of the game.
    const Game& game() const { return log_.game(); }
    // What to draw: the same, until a referee turns all pieces face up.
    const Game& board() const { return revealed_ ? revealed_->game() : game(); }
    std::unique_ptr<Game> board_after(int moves) const {
        return (revealed_ ? *revealed_ : log_).game_after(moves);
    }

    // Reads what the player typed or picked, and checks that it is their turn.
    Result<Action> read(std::string_view typed) const;

    Result<void> replay(const LogEntry& entry) override;
    void take_back(std::size_t events) override;

private:
    friend class Match;

    SeatView(const GameKind& kind, MatchConfig config, std::unique_ptr<Game> start, Seat seat)
        : MatchState(kind, std::move(config), std::move(start)), seat_(seat) {}

    void carry_back(std::vector<LogEntry>& notes, std::size_t index);

    Seat seat_;
    const GameLog* revealed_ = nullptr;  // the referee's
};

// An action and its event as one seat may know them. The action stays only if the event gives it away anyway.
LogEntry as_heard_by(Seat hearer, LogEntry entry, const Event& event);

}  // namespace qiguan
