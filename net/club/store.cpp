#include "net/club/store.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "core/base/fields.h"
#include "core/base/text.h"
#include "core/os/files.h"

namespace qiguan::club {
namespace {

constexpr std::array<Sql, 1> club_migrations{R"(
    CREATE TABLE club (uptime INTEGER NOT NULL, last_number INTEGER NOT NULL);
    INSERT INTO club VALUES (0, 0);
    CREATE TABLE members (name TEXT PRIMARY KEY, muted INTEGER NOT NULL, removed INTEGER NOT NULL,
        last_visit TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE ratings (member TEXT, game TEXT, rating REAL NOT NULL, deviation REAL NOT NULL,
        volatility REAL NOT NULL, games INTEGER NOT NULL, rated_at INTEGER NOT NULL,
        PRIMARY KEY (member, game)) WITHOUT ROWID;
    CREATE TABLE seeks (number INTEGER PRIMARY KEY, seek TEXT NOT NULL);
    CREATE TABLE games (number INTEGER PRIMARY KEY, over INTEGER NOT NULL, summary TEXT NOT NULL,
        state TEXT NOT NULL, deal INTEGER NOT NULL, seed INTEGER NOT NULL, state_at INTEGER NOT NULL,
        moved_at INTEGER NOT NULL);
    CREATE TABLE players (member TEXT, game INTEGER, PRIMARY KEY (member, game)) WITHOUT ROWID;
    CREATE TABLE entries (game INTEGER, number INTEGER, entry TEXT NOT NULL,
        PRIMARY KEY (game, number)) WITHOUT ROWID;
    CREATE TABLE chat (id INTEGER PRIMARY KEY, game INTEGER NOT NULL, name TEXT NOT NULL, text TEXT NOT NULL);
    CREATE INDEX chat_by_game ON chat (game);
)"};
constexpr Schema club_schema{0x5147'434c, club_migrations};  // "QGCL"
constexpr std::size_t history_length = 200;

std::string database_in(const std::string& folder) {
    return folder + "/club.db";
}

template <class Value>
std::string stored_text(const Value& value) {
    Fields fields;
    write(fields, value);
    return encode_fields(fields);
}

// Runs queries and decodes their values, and remembers the first failure.
class StoreReader {
public:
    explicit StoreReader(Database& database) : database_(database) {}

    void query(Sql sql, SqlValues values, const std::function<void(const SqlRow&)>& on_row) {
        if (const auto done = database_.query(sql, values, on_row); !done) fault_ = done.error();
    }

    template <class Value>
    Value decode(const std::string& text) {
        const auto fields = decode_fields("value " + text);
        FieldReader reader(fields ? *fields : Fields{});
        Value value;
        if (!read_all(reader, value))
            fault_ = msg("The club's database is damaged at \"{0}\".", excerpt(text));
        return value;
    }

    template <class Value>
    Result<Value> finish(Value value) const {
        if (!fault_.empty()) return Failure{fault_};
        return value;
    }

private:
    Database& database_;
    Message fault_;
};

}  // namespace

Result<Store> Store::open(const std::string& folder) {
    if (const auto made = make_folder(folder); !made) return made.failure();
    Descriptor lock(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!lock || flock(lock.get(), LOCK_EX | LOCK_NB) != 0)
        return errno == EWOULDBLOCK ? fail("Another club is using {0}.", printable(folder))
                                    : cannot_write(folder);
    auto database = Database::open(database_in(folder), club_schema);
    if (!database) return database.failure();
    return Store(std::move(lock), *std::move(database));
}

Result<StoredClub> Store::load() {
    StoreReader reader(database_);
    StoredClub club;
    reader.query("SELECT uptime, last_number FROM club", {}, [&](const SqlRow& row) {
        club.uptime = Duration(row.integer(0));
        club.last_number = row.integer(1);
    });
    reader.query("SELECT name, muted, removed, last_visit FROM members", {}, [&](const SqlRow& row) {
        club.members.push_back({row.text(0), row.integer(1) != 0, row.integer(2) != 0, row.text(3)});
    });
    for (StoredMember& member : club.members)
        reader.query(
            "SELECT game, rating, deviation, volatility, games, rated_at FROM ratings WHERE member = ?",
            {member.name}, [&](const SqlRow& row) {
                member.standings[row.text(0)] = {{row.real(1), row.real(2), row.real(3)},
                                                 static_cast<int>(row.integer(4)),
                                                 row.integer(5)};
            });
    reader.query("SELECT seek FROM seeks", {},
                 [&](const SqlRow& row) { club.seeks.push_back(reader.decode<Seek>(row.text(0))); });
    reader.query("SELECT number FROM games WHERE NOT over", {},
                 [&](const SqlRow& row) { club.unfinished.push_back(row.integer(0)); });
    reader.query("SELECT game, name, text FROM chat ORDER BY id", {}, [&](const SqlRow& row) {
        club.chat[row.integer(0)].push_back({row.text(1), row.text(2)});
    });
    return reader.finish(std::move(club));
}

Result<StoredGame> Store::load_game(Number number) {
    StoreReader reader(database_);
    StoredGame game;
    reader.query("SELECT summary, state, deal, seed, state_at, moved_at FROM games WHERE number = ?",
                 {number}, [&](const SqlRow& row) {
                     game = {reader.decode<GameSummary>(row.text(0)),
                             reader.decode<GameState>(row.text(1)),
                             static_cast<std::uint64_t>(row.integer(2)),
                             static_cast<std::uint64_t>(row.integer(3)),
                             Duration(row.integer(4)),
                             Duration(row.integer(5))};
                 });
    reader.query("SELECT entry FROM entries WHERE game = ? ORDER BY number", {number},
                 [&](const SqlRow& row) { game.entries.push_back(reader.decode<LogEntry>(row.text(0))); });
    auto loaded = reader.finish(std::move(game));
    if (loaded && loaded->summary.number == 0) return fail("There is no game {0}.", number);
    return loaded;
}

Result<std::vector<GameSummary>> Store::finished_games(const std::string& member) {
    StoreReader reader(database_);
    std::vector<GameSummary> games;
    const auto add = [&](const SqlRow& row) { games.push_back(reader.decode<GameSummary>(row.text(0))); };
    if (member.empty())
        reader.query("SELECT summary FROM games WHERE over ORDER BY number DESC LIMIT ?", {history_length},
                     add);
    else
        reader.query(
            "SELECT summary FROM players JOIN games ON number = game WHERE member = ? AND over "
            "ORDER BY game DESC LIMIT ?",
            {member, history_length}, add);
    return reader.finish(std::move(games));
}

void Store::put_member(const StoredMember& member) {
    changes_.emplace_back([member](Database& database) {
        auto done = database.execute("REPLACE INTO members VALUES (?, ?, ?, ?)",
                                     {member.name, member.muted, member.removed, member.last_visit});
        for (const auto& [game, standing] : member.standings)
            if (done)
                done = database.execute("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)",
                                        {member.name, game, standing.rating.value, standing.rating.deviation,
                                         standing.rating.volatility, standing.games, standing.rated_at});
        return done;
    });
}

void Store::put_seek(const Seek& seek) {
    changes_.emplace_back([number = seek.number, text = stored_text(seek)](Database& database) {
        return database.execute("REPLACE INTO seeks VALUES (?, ?)", {number, text});
    });
}

void Store::remove_seek(Number number) {
    changes_.emplace_back([number](Database& database) {
        return database.execute("DELETE FROM seeks WHERE number = ?", {number});
    });
}

// A finished game's chat is not kept.
void Store::put_game(StoredGame game) {
    changes_.emplace_back([game = std::move(game)](Database& database) {
        const bool over = !game.summary.result.empty();
        auto done =
            database.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                             {game.summary.number, over, stored_text(game.summary), stored_text(game.state),
                              game.deal, game.seed, game.state_at.count(), game.moved_at.count()});
        return done && over ? database.execute("DELETE FROM chat WHERE game = ?", {game.summary.number})
                            : done;
    });
}

void Store::put_players(const GameSummary& game) {
    for (const Place& player : game.players)
        if (player.kind == Place::Kind::member)
            changes_.emplace_back([name = player.name, number = game.number](Database& database) {
                return database.execute("INSERT INTO players VALUES (?, ?)", {name, number});
            });
}

void Store::add_entry(Number game, std::size_t index, LogEntry entry) {
    changes_.emplace_back([game, index, entry = std::move(entry)](Database& database) {
        return database.execute("INSERT INTO entries VALUES (?, ?, ?)", {game, index, stored_text(entry)});
    });
}

void Store::remove_entries(Number game) {
    changes_.emplace_back([game](Database& database) {
        return database.execute("DELETE FROM entries WHERE game = ?", {game});
    });
}

void Store::add_chat(Number game, ChatMessage said) {
    changes_.emplace_back([game, said = std::move(said)](Database& database) {
        auto added = database.execute("INSERT INTO chat (game, name, text) VALUES (?, ?, ?)",
                                      {game, said.name, said.text});
        if (!added) return added;
        return database.execute(
            "DELETE FROM chat WHERE id IN (SELECT id FROM chat WHERE game = ? ORDER BY id DESC LIMIT -1 "
            "OFFSET ?)",
            {game, chat_remembered});
    });
}

void Store::touch() {
    changes_.emplace_back([](Database& /*database*/) { return Result<void>(); });
}

Result<void> Store::commit(Duration uptime, Number last_number) {
    auto committed = database_.transaction([&] {
        for (const auto& change : changes_)
            if (auto done = change(database_); !done) return done;
        return database_.execute("UPDATE club SET uptime = ?, last_number = ?",
                                 {uptime.count(), last_number});
    });
    if (committed) changes_.clear();
    return committed;
}

Result<void> back_up(const std::string& folder, const std::string& copy) {
    const std::string original = database_in(folder);
    if (access(original.c_str(), R_OK) != 0) return cannot_read(original);
    if (access(copy.c_str(), F_OK) == 0) return cannot_write(copy, EEXIST);
    auto database = Database::open(original, club_schema);
    if (!database) return database.failure();

    // It holds hidden pieces, so it is private from the start, and it gets its name only once it is whole.
    std::string partial = with_suffix(copy, ".XXXXXX");
    const Descriptor file(mkostemp(partial.data(), O_CLOEXEC));
    if (!file) return cannot_write(copy);
    auto copied = database->execute("VACUUM INTO ?", {partial});
    if (copied && (fsync(file.get()) != 0 || std::rename(partial.c_str(), copy.c_str()) != 0))
        copied = cannot_write(copy);
    if (!copied) unlink(partial.c_str());
    return copied;
}

}  // namespace qiguan::club
