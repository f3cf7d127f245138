#include "core/storage/database.h"

#include <fmt/format.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <unordered_map>
#include <utility>

#include "core/os/files.h"

namespace qiguan {
namespace {

constexpr int busy_timeout_ms = 20'000;
constexpr const char* damaged_database = translatable("The database {0} is damaged: {1}.");

struct SqliteDeleter {
    void operator()(sqlite3* handle) const { sqlite3_close_v2(handle); }
    void operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }
};
using PreparedStatement = std::unique_ptr<sqlite3_stmt, SqliteDeleter>;

struct ParameterBinder {
    // SQLite takes a null pointer for NULL, and an empty view may have one.
    static const char* start_of(std::string_view text) { return text.empty() ? "" : text.data(); }

    int operator()(std::monostate /*null*/) const { return sqlite3_bind_null(statement, index); }
    int operator()(std::int64_t number) const { return sqlite3_bind_int64(statement, index, number); }
    int operator()(double number) const { return sqlite3_bind_double(statement, index, number); }
    int operator()(std::string_view text) const {
        return sqlite3_bind_text64(statement, index, start_of(text), text.size(), SQLITE_STATIC, SQLITE_UTF8);
    }
    int operator()(Blob blob) const {
        return sqlite3_bind_blob64(statement, index, start_of(blob.bytes), blob.bytes.size(), SQLITE_STATIC);
    }

    sqlite3_stmt* statement;
    int index;
};

// Rolls back a transaction that is still open when it goes out of scope.
struct RollbackGuard {
    ~RollbackGuard() {
        if (sqlite3_get_autocommit(handle) == 0) sqlite3_exec(handle, "ROLLBACK", nullptr, nullptr, nullptr);
    }
    sqlite3* handle;
};

}  // namespace

bool SqlRow::is_null(int column) const {
    return sqlite3_column_type(statement_, column) == SQLITE_NULL;
}

std::int64_t SqlRow::integer(int column) const {
    return sqlite3_column_int64(statement_, column);
}

double SqlRow::real(int column) const {
    return sqlite3_column_double(statement_, column);
}

std::string SqlRow::text(int column) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return bytes ? std::string(bytes, sqlite3_column_bytes(statement_, column)) : std::string();
}

struct Database::Connection {
    Failure error() const {
        const int code = sqlite3_errcode(handle.get());
        const std::string cause = sqlite3_errmsg(handle.get());
        if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) return fail(damaged_database, path, cause);
        if (code == SQLITE_BUSY) return fail("Another program is keeping the database {0} busy.", path);
        const int number = code == SQLITE_FULL ? ENOSPC : sqlite3_system_errno(handle.get());
        const bool from_system =
            number != 0 && (code == SQLITE_FULL || code == SQLITE_CANTOPEN || code == SQLITE_IOERR);
        return fail("Cannot use the database {0}: {1}.", path,
                    from_system ? system_error(number) : Message::verbatim(cause));
    }

    Result<void> run_script(const char* script) const {
        if (sqlite3_exec(handle.get(), script, nullptr, nullptr, nullptr) != SQLITE_OK) return error();
        return {};
    }

    // Changing the journal mode ignores the busy timeout, so two programs that create one file must take
    // turns.
    Result<void> use_write_ahead_log() const {
        constexpr int pause_ms = 10;
        for (int waited = 0;; waited += sqlite3_sleep(pause_ms)) {
            auto changed = run_script("PRAGMA journal_mode = WAL");
            if (changed || sqlite3_errcode(handle.get()) != SQLITE_BUSY || waited >= busy_timeout_ms)
                return changed;
        }
    }

    std::string path;
    std::unique_ptr<sqlite3, SqliteDeleter> handle;
    std::unordered_map<const char*, PreparedStatement> idle_statements;
};

Database::Database(std::unique_ptr<Connection> connection) : connection_(std::move(connection)) {}
Database::Database(Database&&) noexcept = default;
Database& Database::operator=(Database&&) noexcept = default;
Database::~Database() = default;

Result<Database> Database::open(const std::string& path, const Schema& schema) {
    // SQLite would let others read a new file. Unlike open and close, mknod drops none of this process's
    // locks.
    mknod(path.c_str(), S_IFREG | S_IRUSR | S_IWUSR, 0);

    Database database(std::make_unique<Connection>(Connection{.path = path}));
    Connection& connection = *database.connection_;
    sqlite3* handle = nullptr;
    const int code = sqlite3_open_v2(
        path.c_str(), &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
    connection.handle.reset(handle);
    if (code != SQLITE_OK) return connection.error();
    sqlite3_busy_timeout(handle, busy_timeout_ms);

    const auto version = database.checked_version(schema);
    if (!version) return version.failure();
    auto ready = connection.use_write_ahead_log();
    if (ready && *version < schema.migrations.size())
        ready = database.transaction([&] { return database.migrate(schema); });
    if (ready) ready = connection.run_script("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL");
    if (!ready) return ready.failure();
    return database;
}

Result<std::size_t> Database::checked_version(const Schema& schema) {
    std::size_t version = 0;
    bool foreign = false;
    const auto read = query(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_user_version, pragma_application_id",
        {}, [&](const SqlRow& row) {
            version = static_cast<std::size_t>(row.integer(0));
            const bool blank = version == 0 && row.integer(1) == 0 && row.integer(2) == 0;
            foreign = !blank && row.integer(1) != schema.application_id;
        });
    if (!read) return read.failure();
    if (foreign) return fail(damaged_database, connection_->path, msg("it holds something else"));
    if (version > schema.migrations.size())
        return fail("The database {0} was written by a newer qiguan.", connection_->path);
    return version;
}

Result<void> Database::migrate(const Schema& schema) {
    // Another program may have migrated the file while this one waited for the lock.
    const auto version = checked_version(schema);
    if (!version) return version.failure();
    for (const Sql& migration : schema.migrations.subspan(*version))
        if (auto done = connection_->run_script(migration.text); !done) return done;
    const auto stamp = fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                   schema.application_id, schema.migrations.size());
    return connection_->run_script(stamp.c_str());
}

Result<void> Database::execute(Sql sql, SqlValues values) {
    return query(sql, values, [](const SqlRow&) {});
}

Result<void> Database::query(Sql sql, SqlValues values, const std::function<void(const SqlRow&)>& on_row) {
    // A running statement is out of the cache, so `on_row` may run the same SQL, and a failure discards it.
    PreparedStatement statement = std::move(connection_->idle_statements[sql.text]);
    if (!statement) {
        sqlite3_stmt* prepared = nullptr;
        if (sqlite3_prepare_v2(connection_->handle.get(), sql.text, -1, &prepared, nullptr) != SQLITE_OK)
            return connection_->error();
        statement.reset(prepared);
    }
    int index = 0;
    for (const SqlValue& each : values)
        if (std::visit(ParameterBinder{statement.get(), ++index}, each.value) != SQLITE_OK)
            return connection_->error();

    int code = SQLITE_OK;
    while ((code = sqlite3_step(statement.get())) == SQLITE_ROW) on_row(SqlRow(statement.get()));
    if (code != SQLITE_DONE) return connection_->error();

    sqlite3_reset(statement.get());
    sqlite3_clear_bindings(statement.get());
    connection_->idle_statements[sql.text] = std::move(statement);
    return {};
}

Result<std::optional<std::int64_t>> Database::query_integer(Sql sql, SqlValues values) {
    std::optional<std::int64_t> number;
    const auto done = query(sql, values, [&](const SqlRow& row) {
        number = row.is_null(0) ? std::nullopt : std::optional(row.integer(0));
    });
    if (!done) return done.failure();
    return number;
}

std::int64_t Database::inserted_id() const {
    return sqlite3_last_insert_rowid(connection_->handle.get());
}

std::int64_t Database::changed_rows() const {
    return sqlite3_changes(connection_->handle.get());
}

Result<void> Database::transaction(const std::function<Result<void>()>& work) {
    // IMMEDIATE takes the write lock now, with the busy timeout. A reader that upgrades later could not wait.
    if (auto begun = execute("BEGIN IMMEDIATE"); !begun) return begun;
    const RollbackGuard guard{connection_->handle.get()};
    if (auto done = work(); !done) return done;
    return execute("COMMIT");
}

bool means_damaged_database(const Message& error) {
    return error.id() == damaged_database;
}

Result<std::string> set_database_aside(const std::string& path) {
    std::string aside = path + ".damaged";
    for (int number = 2; access(aside.c_str(), F_OK) == 0; ++number)
        aside = fmt::format("{}.damaged-{}", path, number);
    // The journal goes first: a new database must never find the old one's.
    for (const char* ending : {"-wal", "-shm", ""})
        if (std::rename((path + ending).c_str(), (aside + ending).c_str()) != 0 && errno != ENOENT)
            return cannot_write(aside + ending);
    return aside;
}

}  // namespace qiguan
