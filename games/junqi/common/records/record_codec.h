// The record of either Junqi: PGN's syntax, with the options as tags and the layouts before the first move.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/pgn.h"
#include "core/game/game_kind.h"

namespace qiguan::junqi {

// What differs between the two games' records.
struct RecordStyle {
    std::vector<std::string_view> game_names;  // in the tag Game. The first is the one that is written
    PerSeat<std::string_view> player_tags;
    // What no turn gives an owner is written with one: "red:giace...", "east:resign".
    std::vector<std::string_view> seat_words;
    std::vector<Option> options;
    decltype(GameKind::create) create = nullptr;
    bool (*is_move)(std::string_view word) = nullptr;
    bool (*is_dealt)(const Setup& setup) = nullptr;  // null if the game has no chance
};

bool names_game(const RecordStyle& style, std::string_view name);
// For pgn::Dialect.
std::vector<std::string> moves_in_word(const RecordStyle& style, std::string_view word);
// The tag Game of a text's first record.
std::string game_named_in(std::string_view text, const pgn::Dialect& dialect);

Result<Record> read_record(const RecordStyle& style, const pgn::Dialect& dialect, std::string_view text);
Result<std::string> write_record(const RecordStyle& style, const Record& record,
                                 const pgn::RoundEnd& ends_round = {});

}  // namespace qiguan::junqi
