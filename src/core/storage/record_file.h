// A file that a player opens: a save, a layout, or the records of any game. Its content says which.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/os/file_writer.h"
#include "core/storage/saved_game.h"

namespace qiguan {

// Exactly one of `games`, `save` and `layout` is set.
struct RecordFile {
    std::string path;
    const GameKind* kind = nullptr;
    const RecordFormat* format = nullptr;  // that of `games`
    std::unique_ptr<Collection> games;
    std::optional<SavedGame> save;
    std::string layout;
    Message charset_remark;  // see DecodedRecord; also among the remarks of each game

    std::size_t size() const { return games ? games->size() : 1; }
    // The game as far as it can be played: see Record::fault. An error names the place.
    Result<Record> read(std::size_t index) const;
    // The same, but a bad move is an error too.
    Result<Record> read_whole(std::size_t index) const;
    // Prefixes a message with the file's name, and in a collection with the game's number.
    Message placed(std::size_t index, const Message& message) const;
};

// "-" is standard input. `encoding` is the charset of a record, if the player chose one; a save ignores it.
Result<RecordFile> open_record_file(const Catalog& catalog, const std::string& path,
                                    const std::string& encoding = {});
// Looks only at the start of a regular file, and leaves a pipe unread.
bool is_save_file(const std::string& path);

// The format of that id, if the game writes it. A refusal lists those that it does write.
Result<const RecordFormat*> find_writer(const GameKind& kind, std::string_view id);
// The format that a file's extension asks for, or else the first that keeps comments. Refuses the
// extension of a format that cannot be written with them.
Result<const RecordFormat*> writer_for_notes(const GameKind& kind, std::string_view path);
// As write_file, but it refuses a save that a running copy has open.
Result<void> write_output(const std::string& path, std::string_view bytes, Access access = Access::usual);
Result<void> write_record(const std::string& path, const RecordFormat& format, const Record& record);

}  // namespace qiguan
