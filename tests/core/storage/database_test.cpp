#include "core/storage/database.h"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "core/os/files.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

constexpr Sql note_migrations[] = {
    "CREATE TABLE notes (id INTEGER PRIMARY KEY, body)",
    "ALTER TABLE notes ADD stars DEFAULT 3; CREATE INDEX by_stars ON notes (stars)",
    "DELETE FROM notes; SELECT no_such_column FROM notes",
};

struct Notebook {
    Result<Database> open(std::size_t version = 1) const {
        return Database::open(path, {7, std::span(note_migrations).first(version)});
    }
    static std::int64_t count(Database& notes) { return **notes.query_integer("SELECT count(*) FROM notes"); }
    static Result<void> add(Database& notes, SqlValue body) {
        return notes.execute("INSERT INTO notes (body) VALUES (?)", {body});
    }

    TemporaryFolder folder;
    std::string path = folder / "notes.db";
};

TEST_CASE_METHOD(Notebook, "database: bound values come back as they went in") {
    Database notes = *open();
    const std::string bytes("a\0\xff", 3);
    REQUIRE(notes.query(
        "SELECT ?, ?, ?, ?, ?, ?",
        {"'); DROP TABLE notes; --", Blob{bytes}, -5, 0.25, std::optional<int>(), std::string_view()},
        [&](const SqlRow& row) {
            CHECK(row.text(0) == "'); DROP TABLE notes; --");
            CHECK(row.text(1) == bytes);
            CHECK(row.integer(2) == -5);
            CHECK(row.real(3) == 0.25);
            CHECK(row.is_null(4));
            CHECK_FALSE(row.is_null(5));
        }));
    CHECK(std::filesystem::status(path).permissions() == std::filesystem::perms(0600));
}

TEST_CASE_METHOD(Notebook, "database: a transaction that fails or throws leaves nothing") {
    Database notes = *open();
    CHECK_FALSE(
        notes.transaction([&] { return add(notes, 1) ? notes.execute("SELECT nonsense") : Result<void>(); }));
    CHECK_THROWS(notes.transaction([&]() -> Result<void> {
        REQUIRE(add(notes, 2));
        throw std::runtime_error("stop");
    }));
    CHECK(count(notes) == 0);
    CHECK(notes.transaction([&] { return add(notes, 3); }));
    CHECK(count(notes) == 1);
}

TEST_CASE_METHOD(Notebook, "database: migrations run in order and whole, and a newer file is refused") {
    REQUIRE(open()->execute("INSERT INTO notes (body) VALUES (?)", {"kept"}));
    CHECK_FALSE(open(3));
    CHECK(*open(2)->query_integer("SELECT stars FROM notes WHERE body = 'kept'") == 3);

    const std::string before = *read_file(path);
    const auto older = open(1);
    CHECK(older.error().english() == "The database " + path + " was written by a newer qiguan.");
    CHECK_FALSE(means_damaged_database(older.error()));
    CHECK(*read_file(path) == before);
}

TEST_CASE_METHOD(Notebook, "database: a damaged file is told from other failures, and set aside whole") {
    CHECK_FALSE(means_damaged_database(Database::open(folder / "missing/notes.db", {}).error()));
    REQUIRE(open());
    CHECK(means_damaged_database(Database::open(path, {8, note_migrations}).error()));

    for (const std::string ending : {".damaged", ".damaged-2"}) {
        const std::string garbage = std::string(5000, 'x') + ending;
        folder.write("notes.db", garbage);
        CHECK(means_damaged_database(open().error()));
        CHECK(*set_database_aside(path) == path + ending);
        CHECK(*read_file(path + ending) == garbage);
        CHECK(open());
    }
}

TEST_CASE_METHOD(Notebook, "database: several connections create one file and write to it at once") {
    std::atomic<int> failures = 0;
    std::vector<std::jthread> writers;
    writers.reserve(4);
    for (int writer = 0; writer < 4; ++writer)
        writers.emplace_back([&] {
            auto notes = open(2);
            for (int note = 0; note < 5; ++note)
                if (!notes || !notes->transaction([&] { return add(*notes, count(*notes)); })) ++failures;
        });
    writers.clear();
    CHECK(failures == 0);
    CHECK(*open(2)->query_integer("SELECT count(DISTINCT body) FROM notes") == 20);
}

}  // namespace
}  // namespace qiguan::testing
