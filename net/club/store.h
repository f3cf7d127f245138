// The club's SQLite database. Changes are queued, and `commit` writes them in one transaction, so that one
// wait for the disk serves all the moves that came in together.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/glicko.h"
#include "core/os/descriptor.h"
#include "core/storage/database.h"
#include "net/club/protocol.h"

namespace qiguan::club {

// A member's place on one game's ladder.
struct Standing {
    Rating rating;
    int games = 0;
    std::int64_t rated_at = 0;  // in seconds since 1970
};

struct StoredMember {
    std::string name;
    bool muted = false;
    bool removed = false;
    std::string last_visit;                     // a date
    std::map<std::string, Standing> standings;  // by game
};

// "Uptime" is how long the club has run in all. Clocks go by it, and so stand while the club is down.
struct StoredGame {
    GameSummary summary;
    GameState state;
    std::uint64_t deal = 0;
    std::uint64_t seed = 0;
    Duration state_at{0};  // in uptime
    Duration moved_at{0};
    std::vector<LogEntry> entries;  // the referee's, and every seat's notes
};

struct StoredClub {
    Duration uptime{0};
    Number last_number = 0;
    std::vector<StoredMember> members;
    std::vector<Seek> seeks;
    std::vector<Number> unfinished;
    std::map<Number, std::vector<ChatMessage>> chat;  // by game; the lobby's is at 0
};

class Store {
public:
    // Makes the folder if need be, and keeps other clubs out of it.
    static Result<Store> open(const std::string& folder);

    // These see only what has been committed.
    Result<StoredClub> load();
    Result<StoredGame> load_game(Number number);
    // The latest first. An empty name stands for everybody.
    Result<std::vector<GameSummary>> finished_games(const std::string& member);

    void put_member(const StoredMember& member);
    void put_seek(const Seek& seek);
    void remove_seek(Number number);
    // All but its entries.
    void put_game(StoredGame game);
    void put_players(const GameSummary& game);
    void add_entry(Number game, std::size_t index, LogEntry entry);
    void remove_entries(Number game);
    void add_chat(Number game, ChatMessage said);
    // Makes the next `commit` write the uptime, even if nothing else has changed.
    void touch();

    bool has_changes() const { return !changes_.empty(); }
    // After a failure the changes stay queued.
    Result<void> commit(Duration uptime, Number last_number);

private:
    Store(Descriptor lock, Database database) : lock_(std::move(lock)), database_(std::move(database)) {}

    Descriptor lock_;
    Database database_;
    std::vector<std::function<Result<void>(Database&)>> changes_;
};

// Copies the database as it stands at one moment, whether or not its club runs. The copy must be a new file.
Result<void> back_up(const std::string& folder, const std::string& copy);

}  // namespace qiguan::club
