// The player's results against the computer's levels, a line a game in a file of the data folder.
//
// A game counts if it was played from the usual start against a level of the default engine. It counts
// once, as it first ended, however often it is resumed or taken back afterwards.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/match/match_state.h"

namespace qiguan {

struct GameResult {
    enum class Kind : std::uint8_t { won, helped, drawn, lost };  // `helped` is won after an undo or a hint

    int level = lowest_level;
    Kind kind = Kind::lost;

    bool operator==(const GameResult&) const = default;
};

struct ResultEntry {
    std::string game;
    std::string id;  // tells this match from all others
    GameResult result;
};

std::string results_path();
// The oldest first. A missing file is empty, and a line that cannot be read is passed over.
std::vector<GameResult> read_results(const GameKind& kind);

// One level up after two wins in a row without help, one down after two losses, and else the last one
// played. Nothing before the first game.
std::optional<int> suggested_level(const std::vector<GameResult>& results);

bool counts_as_result(const MatchState& match);
// The level of the computer in a match that counts.
int opponent_level(const MatchState& match);
// For a match whose first moves were given, or played against another computer.
void mark_head_start(MatchState& match);
// Nothing for a match that goes on, or does not count.
std::optional<ResultEntry> result_of(const MatchState& match);
// Leaves out any game that has been counted.
Result<void> record_results(const std::vector<ResultEntry>& entries);

}  // namespace qiguan
