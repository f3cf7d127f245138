// How a game reads and writes one kind of file. Formats take bytes; the caller opens the files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/game/record.h"

namespace qiguan {

struct Source {
    std::string bytes;
    // Reads another file of the same folder, whatever its letter case. May be empty.
    std::function<std::optional<std::string>(std::string_view name)> neighbour;
    std::string encoding;  // the charset that the player chose, if any
    // Receives a remark that concerns every game of the file. May be empty.
    std::function<void(const Message& remark)> on_remark;

    // Decodes the file's text, or a part of it. `label` is the charset that the file or its format states.
    std::string decode(std::string encoded, std::string_view label = {}) const;
    // Decodes all of `bytes`, and frees them.
    std::string take_text() { return decode(std::exchange(bytes, {})); }
};

// The games of one file. Opening it only finds them; each is read when it is asked for.
class Collection {
public:
    virtual ~Collection() = default;
    virtual std::size_t size() const = 0;
    // A cheap line for the list of games: its name, players, result, event, date.
    virtual std::string title(std::size_t index) const = 0;
    virtual Result<Record> read(std::size_t index) const = 0;

    // A game as the file spells it. Empty in a format that cannot be edited as text.
    virtual std::string_view text_of(std::size_t /*index*/) const { return {}; }
    // The whole file in UTF-8, with that game replaced. At an index of size(), the game is added at the end.
    virtual std::optional<std::string> with_game(std::size_t /*index*/, std::string_view /*game*/) const {
        return std::nullopt;
    }
};

// The collection of a format that holds one game.
std::unique_ptr<Collection> single_record(Record record);

// How to find, describe and read the games of a text format.
struct TextGames {
    // It may stop as soon as it has more than limits::collection_games.
    std::function<std::vector<std::string_view>(std::string_view text)> split;
    std::function<std::string(std::string_view game)> title;
    std::function<Result<Record>(std::string_view game)> read;
    // For a format whose games name their charset: the same game, labelled as UTF-8.
    std::string (*relabel)(std::string_view game) = nullptr;
};
std::unique_ptr<Collection> text_collection(std::string text, TextGames format);

// The usual title, made of whichever of these are not empty.
std::string record_title(const PerSeat<std::string>& players, std::string_view result, std::string_view event,
                         std::string_view date, std::string_view name = {});

// Several formats may claim a file, and the surest of them reads it.
enum class Likelihood : std::uint8_t { no, possible, likely, certain };

struct RecordFormat {
    std::string id;  // for `convert --to`
    std::string extension;
    // `bytes` is the start of the file, and `text` is the same decoded.
    Likelihood (*recognise)(std::string_view bytes, std::string_view text) = nullptr;
    Result<std::unique_ptr<Collection>> (*open)(Source source) = nullptr;
    Result<std::string> (*write)(const Record& record) = nullptr;  // null if it is only read
    bool keeps_comments = false;                                   // and variations
    bool holds_one_game = false;
};

}  // namespace qiguan
