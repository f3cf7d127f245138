// A file that a player opens: a save, a layout, or the records of any game. Its content says which.
// It may be packed, and an archive is the collection of the games in its files.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
    Message charset_remark;        // see DecodedRecord; also among the remarks of each game
    std::vector<Message> remarks;  // on an archive as a whole; among each game's too
    std::string encoding;          // as the player chose it
    bool is_packed = false;

    std::size_t size() const { return games ? games->size() : 1; }
    // The game as far as it can be played: see Record::fault. An error names the place.
    Result<Record> read(std::size_t index) const;
    // The same, but a bad move is an error too.
    Result<Record> read_whole(std::size_t index) const;
    // See Origin.
    std::size_t fingerprint(std::size_t index) const;
    // Prefixes a message with the file's name, and in a collection with the game's number.
    Message placed(std::size_t index, const Message& message) const;
};

// "-" is standard input. `encoding` is the charset of a record, if the player chose one; a save ignores it.
Result<RecordFile> open_record_file(const Catalog& catalog, const std::string& path,
                                    const std::string& encoding = {});
// For pasted text.
Result<RecordFile> open_record_text(const Catalog& catalog, std::string text);
// Looks only at the start of a regular file, and leaves a pipe unread.
bool is_save_file(const std::string& path);

// In lower case, without its dot.
std::string extension_of(std::string_view path);

}  // namespace qiguan
