// One copy of a game, with the events that led to it. Games have no undo of their own: going back means
// replaying the log from a snapshot.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/game/engine.h"
#include "core/game/game.h"

namespace qiguan {

struct LogEntry {
    Seat seat = Seat::first;
    bool is_note = false;
    std::string action;                     // empty where it is another seat's secret
    std::string event;                      // what this copy was told of it; empty for a note
    std::optional<Milliseconds> time_left;  // the mover's, after the move

    bool operator==(const LogEntry&) const = default;
};

// An entry, and what it did to the game. Copies share their data, which keeps a match's logs small.
class Ply {
public:
    Ply(LogEntry entry, MoveInfo info)
        : data_(std::make_shared<const Data>(Data{std::move(entry), std::move(info)})) {}

    const LogEntry& entry() const { return data_->entry; }
    const MoveInfo& info() const { return data_->info; }
    bool is_move() const { return info().is_move; }

private:
    struct Data {
        LogEntry entry;
        MoveInfo info;
    };
    std::shared_ptr<const Data> data_;
};

class GameLog {
public:
    explicit GameLog(std::unique_ptr<Game> start);

    const Game& game() const { return *game_; }
    const std::vector<Ply>& plies() const { return plies_; }
    int move_count() const { return move_count_; }
    // The entries that are not notes. Every copy of a match has the same number.
    std::size_t event_count() const { return event_count_; }

    // A copy of the game as it stood before the move that followed this many.
    std::unique_ptr<Game> game_after(int moves) const;

    // `twin` is the same action in another copy's log, to share with if it turns out equal.
    Result<void> append(const LogEntry& entry, const Ply* twin = nullptr);
    // Keeps the first `length` plies. Over a run of calls, the cost follows the distance gone back.
    void truncate(std::size_t length);

private:
    struct Snapshot {
        std::size_t length;
        std::unique_ptr<const Game> game;
    };

    void count(const Ply& ply, int step);
    void take_snapshot(std::size_t length);

    std::unique_ptr<Game> game_;
    std::vector<Ply> plies_;
    std::vector<Snapshot> snapshots_;  // from the start onwards, ever closer together
    int move_count_ = 0;
    std::size_t event_count_ = 0;
};

}  // namespace qiguan
