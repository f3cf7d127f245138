// One game between two players: its log, the copies of the game that follow from the log, undo and redo,
// offers and clocks. It never asks which game it holds.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/fields.h"
#include "core/game/game_kind.h"
#include "core/match/match_config.h"

namespace qiguan {

// A line of the log.
struct LogEntry {
    Seat seat = Seat::first;
    bool is_note = false;
    std::string action;                     // empty where it is the opponent's secret
    std::string event;                      // as the referee heard it, or as the only seat did
    std::optional<Milliseconds> time_left;  // the mover's, afterwards

    bool operator==(const LogEntry&) const = default;
};

// An entry, and what each seat made of it.
struct Ply {
    LogEntry entry;
    PerSeat<std::shared_ptr<const MoveInfo>> accounts;  // mostly one and the same, which halves a long log

    const MoveInfo& played(Seat seat) const { return *accounts[seat]; }
    bool is_move() const { return played(Seat::first).is_move || played(Seat::second).is_move; }
};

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

class Match {
public:
    static Result<Match> start(const GameKind& kind, MatchConfig config);

    const GameKind& kind() const { return *kind_; }
    const MatchConfig& config() const { return config_; }
    const std::vector<Ply>& log() const { return log_; }
    // What redo would play, the next last.
    const std::vector<LogEntry>& undone() const { return undone_; }
    const std::optional<Ending>& ending() const { return ending_; }
    // The rules' status, overruled by an ending.
    const Status& status() const { return status_; }
    bool over() const { return status_.phase == Phase::over; }
    int move_count() const { return move_count_; }

    // A seat's copy. With Terms::only_seat there is just that one.
    const Game& view(Seat seat) const { return *views_[config_.only_seat.value_or(seat)]; }
    // The copy that knows most. Not for a player's eyes until the match is over.
    const Game& fullest_view() const { return referee_ ? *referee_ : view(Seat::first); }

    // Reads what a player typed or picked, and checks that it is their turn.
    Result<Action> read(Seat seat, std::string_view typed) const;
    // Adds an action for the referee to judge, or a note. It replays records too, so it goes on past a
    // repetition or a move limit.
    Result<void> play(Seat seat, const Action& action);
    // Adds an entry that was judged before: from a save, or from the host of a link.
    Result<void> replay(const LogEntry& entry);

    // The length of the log before the last move, or before this seat's last move.
    std::optional<std::size_t> undo_point(std::optional<Seat> seat) const;
    // Goes back to that length of the log, and lifts any ending. Notes that were made since are kept.
    void take_back(std::size_t length);
    // Replays a move and what follows it, up to the next move, or up to this seat's next move.
    Result<void> redo(std::optional<Seat> seat);
    // Whether something hidden was seen and then taken back.
    bool saw_hidden_pieces() const { return saw_hidden_pieces_; }

    void end(Ending ending);
    // A draw offer stands until the other side moves; any other, until either does.
    const std::optional<Offer>& offer() const { return offer_; }
    void set_offer(std::optional<Offer> offer) { offer_ = offer; }

    // The clocks of a new or loaded match stand until it is unpaused.
    const std::optional<Clocks>& clocks() const { return clocks_; }
    void set_paused(bool paused);
    void set_time_left(Seat seat, Milliseconds left);
    // What the mover's clock would show after a move made now.
    std::optional<Milliseconds> time_after_move(Seat seat) const;

    // The next game of the series: colours swapped, this game's result added, and a new deal.
    MatchConfig rematch_config() const;

    // Makes a whole match of one seat's side of it, given the deal and the opponent's secret actions in
    // order. Refuses, naming the entry, if a true referee would have told this seat anything else.
    Result<Match> verify_and_reveal(std::uint64_t deal, const std::vector<std::string>& secrets) const;

    // Lines that others keep in the save: a link's tokens and commitments, the chat.
    const std::vector<Fields>& attachments() const { return attachments_; }
    void set_attachments(std::vector<Fields> attachments) { attachments_ = std::move(attachments); }
    void attach(Fields line) { attachments_.push_back(std::move(line)); }

    // For a resumed game that goes on with other players, or other choices of the computer's.
    void replace_players(PerSeat<Player> players, std::uint64_t seed);

    // For the reader of saves.
    void restore(std::vector<LogEntry> undone, bool saw_hidden_pieces);

private:
    Match(const GameKind& kind, MatchConfig config) : kind_(&kind), config_(std::move(config)) {}

    Result<void> reset();
    void replay_first(std::size_t length);
    void carry_back(std::vector<LogEntry>& notes, std::size_t index);
    Result<Ply> apply_everywhere(LogEntry entry);
    void update_status();

    const GameKind* kind_;
    MatchConfig config_;
    std::unique_ptr<Game> referee_;
    PerSeat<std::unique_ptr<Game>> views_;
    std::vector<Ply> log_;
    std::vector<LogEntry> undone_;
    std::optional<Ending> ending_;
    std::optional<Offer> offer_;
    std::optional<Clocks> clocks_;
    std::vector<Fields> attachments_;
    Status status_;
    int move_count_ = 0;
    bool paused_ = true;
    bool saw_hidden_pieces_ = false;
};

}  // namespace qiguan
