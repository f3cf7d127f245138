// What the referee's Match and each seat's SeatView have in common: one copy of the game with its log, and
// the facts that everybody at the board knows. It never asks which game it holds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/game/game_kind.h"
#include "core/match/clocks.h"
#include "core/match/game_log.h"
#include "core/match/match_config.h"

namespace qiguan {

// An end that the players or the clock make, and not the rules.
struct Ending {
    enum class Kind : std::uint8_t { resignation, agreement, time };

    Kind kind = Kind::resignation;
    Seat seat = Seat::first;  // who resigned, accepted or ran out of time

    bool operator==(const Ending&) const = default;
};

struct Offer {
    enum class Kind : std::uint8_t { draw, undo, rematch, hints };

    Kind kind = Kind::draw;
    Seat from = Seat::first;

    bool operator==(const Offer&) const = default;
};

// The help that the players have had. It decides how the result counts, and no undo takes it away.
struct Assistance {
    bool head_start = false;  // the first moves were given, or played against another computer
    bool undo_or_hint = false;
    bool saw_hidden_pieces = false;  // and then took the move back
};

class SeatView;

class MatchState {
public:
    MatchState(MatchState&&) = default;
    MatchState& operator=(MatchState&&) = default;
    virtual ~MatchState() = default;

    const GameKind& kind() const { return *kind_; }
    const MatchConfig& config() const { return config_; }
    std::span<const Seat> seats() const { return kind_->seats(); }
    std::vector<Seat> seats_of(PlayerType type) const { return qiguan::seats_of(*kind_, config_, type); }
    std::optional<Seat> lone_human() const { return qiguan::lone_human(*kind_, config_); }
    bool shares_keyboard() const { return seats_of(PlayerType::human).size() > 1; }
    // Whether the seat has an ally who is still in the game, and is not the computer.
    bool has_human_ally(Seat seat) const;
    bool is_watched() const { return seats_of(PlayerType::human).empty(); }
    bool is_linked() const { return !seats_of(PlayerType::remote).empty(); }

    // What that seat knows. A SeatView has no other view to give than itself.
    virtual const SeatView& view(Seat seat) const = 0;

    const std::vector<Ply>& log() const { return log_.plies(); }
    int move_count() const { return log_.move_count(); }
    std::size_t event_count() const { return log_.event_count(); }
    // The rules' status, overruled by an ending.
    const Status& status() const { return status_; }
    bool over() const { return status_.phase == Phase::over; }

    // Adds an entry of this copy's log: from a save, or from the host of a link.
    virtual Result<void> replay(const LogEntry& entry) = 0;
    // The number of events before the last move, or before this seat's last move.
    std::optional<std::size_t> undo_point(std::optional<Seat> seat) const;
    // Goes back to that number of events, and lifts any ending. Notes that were made since are kept.
    virtual void take_back(std::size_t events) = 0;

    const std::optional<Ending>& ending() const { return public_.ending; }
    void end(Ending ending);
    // Takes the seat out of a game that its ally can play on, and says whether it has. Only a referee can.
    virtual bool withdraw(const Ending& /*ending*/) { return false; }

    // A draw offer stands until another seat moves; any other offer, until anybody does.
    const std::optional<Offer>& offer() const { return public_.offer; }
    void set_offer(std::optional<Offer> offer);

    const Assistance& assistance() const { return public_.assistance; }
    void record_assistance(bool Assistance::*kind);

    // The clocks of a new or loaded match stand until it is unpaused.
    const std::optional<Clocks>& clocks() const { return public_.clocks; }
    // Whether a move now would be on the clock. Set-up, the first move and counting are not.
    bool is_timed() const { return clocks() && status_.phase == Phase::play && move_count() > 0; }
    void set_paused(bool paused);
    void set_time_left(Seat seat, Milliseconds left);
    // What the mover's clock would show after a move made now.
    std::optional<Milliseconds> time_after_move(Seat seat) const;

    // Each seat's half points in the series, this game included.
    PerSeat<int> series_points() const;
    // The next game of the series: every player moves on one seat, and there is a new deal.
    MatchConfig rematch_config() const;

protected:
    MatchState(const GameKind& kind, MatchConfig config, std::unique_ptr<Game> start);

    // Takes the ending, the offer, the clocks and the assistance of another copy.
    void follow(const MatchState& leader);
    // These bring the offer and the clocks into line with the log.
    void event_added(const LogEntry& entry);
    void events_removed();
    // Called after every change.
    virtual void refresh();

    const GameKind* kind_;
    MatchConfig config_;
    GameLog log_;

private:
    struct PublicFacts {
        std::optional<Ending> ending;
        std::optional<Offer> offer;
        std::optional<Clocks> clocks;
        Assistance assistance;
        bool paused = true;
    };

    Outcome outcome_of(const Ending& ending) const;

    PublicFacts public_;
    Status status_;
};

}  // namespace qiguan
