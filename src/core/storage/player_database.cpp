#include "core/storage/player_database.h"

#include <sys/stat.h>

#include <array>
#include <cstdint>

#include "core/os/files.h"

namespace qiguan {
namespace {

constexpr std::int32_t player_database_id = 0x51474c42;  // "QGLB"

// docs/dev/library.md describes the tables.
constexpr std::array<Sql, 3> player_migrations{R"(
    CREATE TABLE games (
        id INTEGER PRIMARY KEY, fingerprint INTEGER NOT NULL UNIQUE, kind TEXT NOT NULL, players TEXT NOT NULL,
        event TEXT NOT NULL, date TEXT NOT NULL, winner INTEGER NOT NULL, moves INTEGER NOT NULL,
        ecco TEXT NOT NULL, opening TEXT NOT NULL);
    CREATE TABLE records (game INTEGER PRIMARY KEY REFERENCES games, text TEXT NOT NULL);
    CREATE TABLE positions (block INTEGER PRIMARY KEY, entries BLOB NOT NULL);
    CREATE TABLE seen_saves (name TEXT PRIMARY KEY, modified INTEGER NOT NULL) WITHOUT ROWID;
)",
                                               R"(
    CREATE TABLE mistakes (
        id INTEGER PRIMARY KEY, kind TEXT NOT NULL, options TEXT NOT NULL, position TEXT NOT NULL,
        played TEXT NOT NULL, best_line TEXT NOT NULL, motif TEXT NOT NULL, loss REAL NOT NULL,
        UNIQUE (kind, position, played));
)",
                                               R"(
    CREATE TABLE puzzle_results (
        id INTEGER PRIMARY KEY, kind TEXT NOT NULL, puzzle TEXT NOT NULL, solved INTEGER NOT NULL,
        reviews INTEGER NOT NULL, due INTEGER, UNIQUE (kind, puzzle));
    CREATE TABLE puzzle_ratings (
        kind TEXT PRIMARY KEY, value REAL NOT NULL, deviation REAL NOT NULL, volatility REAL NOT NULL) WITHOUT ROWID;
    CREATE TABLE puzzle_days (kind TEXT NOT NULL, day INTEGER NOT NULL, PRIMARY KEY (kind, day)) WITHOUT ROWID;
)"};

ino_t inode_of(const std::string& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

}  // namespace

std::string player_database_path() {
    return data_folder() + "/library.db";
}

bool has_player_database() {
    return inode_of(player_database_path()) != 0;
}

Result<void> with_player_database(const std::function<Result<void>(Database&)>& work,
                                  const std::function<void(const Message&)>& on_damage) {
    if (auto made = make_folder(data_folder()); !made) return made;
    const std::string path = player_database_path();
    const auto attempt = [&] {
        auto database = Database::open(path, {player_database_id, player_migrations});
        return database ? work(*database) : database.failure();
    };
    const ino_t opened = inode_of(path);
    auto done = attempt();
    if (done || !means_damaged_database(done.error())) return done;
    // Another program may have met the same damage, and begun a new file already.
    if (inode_of(path) == opened) {
        const auto aside = set_database_aside(path);
        if (!aside) return Failure{joined({done.error(), aside.error()}, Message::verbatim(" "))};
        on_damage(msg("{0} It is kept as {1}, and a new one begins.", done.error(), *aside));
    }
    return attempt();
}

}  // namespace qiguan
