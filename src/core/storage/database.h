// An SQLite database with a versioned schema. Several programs may have it open at once; one `Database`
// belongs to one thread at a time.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "core/base/result.h"

struct sqlite3_stmt;

namespace qiguan {

// SQL can be made only from a constant, so text from outside reaches a statement only as a bound value.
struct Sql {
    consteval Sql(const char* constant) : text(constant) {}
    const char* text;
};

struct Blob {
    std::string_view bytes;
};

// A value to bind to a parameter. It borrows its text. std::nullopt is NULL.
struct SqlValue {
    SqlValue(std::nullopt_t /*null*/) {}
    SqlValue(std::integral auto number) : value(static_cast<std::int64_t>(number)) {}
    SqlValue(double number) : value(number) {}
    SqlValue(const char* text) : value(std::string_view(text)) {}
    SqlValue(const std::string& text) : value(std::string_view(text)) {}
    SqlValue(std::string_view text) : value(text) {}
    SqlValue(Blob blob) : value(blob) {}
    template <class Value>
    SqlValue(const std::optional<Value>& maybe)
        : SqlValue(maybe ? SqlValue(*maybe) : SqlValue(std::nullopt)) {}

    std::variant<std::monostate, std::int64_t, double, std::string_view, Blob> value;
};
using SqlValues = std::initializer_list<SqlValue>;

// The current row of a query. Columns count from 0, and NULL reads as 0 or as empty.
class SqlRow {
public:
    explicit SqlRow(sqlite3_stmt* statement) : statement_(statement) {}

    bool is_null(int column) const;
    std::int64_t integer(int column) const;
    double real(int column) const;
    // The bytes of a text or a blob.
    std::string text(int column) const;

private:
    sqlite3_stmt* statement_;
};

struct Schema {
    // Marks the file, so that a database of another kind is not taken for this one.
    std::int32_t application_id = 0;
    // Script N takes a file from version N to N + 1, and a new file has version 0. Never change a released
    // one.
    std::span<const Sql> migrations;
};

class Database {
public:
    // Creates the file, for this user alone, or migrates it. A file of a newer version is refused unchanged.
    static Result<Database> open(const std::string& path, const Schema& schema);

    Database(Database&&) noexcept;
    Database& operator=(Database&&) noexcept;
    ~Database();

    // Each runs one statement, which is prepared once and kept. `values` fill its parameters in order.
    Result<void> execute(Sql sql, SqlValues values = {});
    Result<void> query(Sql sql, SqlValues values, const std::function<void(const SqlRow&)>& on_row);
    // The first column of the last row; nothing if there is no row or it is NULL.
    Result<std::optional<std::int64_t>> query_integer(Sql sql, SqlValues values = {});

    // Of the last INSERT, UPDATE or DELETE.
    std::int64_t inserted_id() const;
    std::int64_t changed_rows() const;

    // Commits if `work` succeeds, and rolls back if it fails or throws. Waits for other writers. Does not
    // nest.
    Result<void> transaction(const std::function<Result<void>()>& work);

private:
    struct Connection;

    explicit Database(std::unique_ptr<Connection> connection);
    Result<std::size_t> checked_version(const Schema& schema);
    Result<void> migrate(const Schema& schema);

    std::unique_ptr<Connection> connection_;
};

// Whether an error from a `Database` says that the file is damaged, rather than busy, too new or out of
// reach.
bool means_damaged_database(const Message& error);

// Renames a closed database and its journal to an unused name, which it returns.
Result<std::string> set_database_aside(const std::string& path);

}  // namespace qiguan
