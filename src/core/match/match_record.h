// Between matches and records, and from the text of --moves to a match.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/record.h"
#include "core/match/match.h"

namespace qiguan {

// With every secret. What a player is shown goes through SavedGame::record.
Result<Record> to_record(const Match& match);

// As far as one seat knows the game: from the position after any set-up, with the hidden pieces masked, and
// with what came of each move as its comment. It is for reading, since no game can start from a masked
// position.
Result<Record> to_masked_record(const SeatView& view);
// A match on the record's set-up that has reached one of its nodes.
Result<Match> to_match(const GameKind& kind, const Record& record, MoveTree::Id node, MatchConfig config);

// The two people of a record, and its set-up.
MatchConfig config_of(const Record& record);

// See RecordedResult. It is empty unless the match stands where it stood when the result was kept.
void keep_recorded_result(Match& match, const std::string& result);
std::string recorded_result(const Match& match);

// The referee's copy of a game after any set-up phase, with the layouts that the game offers first.
Result<std::unique_ptr<Game>> game_after_set_up(const GameKind& kind, const Setup& setup);

// Cuts at spaces, commas and semicolons, and drops move numbers.
std::vector<std::string> split_listed_moves(std::string_view text);

// Plays moves in any notation, each for whoever is to act. Move numbers are skipped.
Result<void> play_moves(Match& match, std::string_view text);

// What a record calls a player.
std::string recorded_name(const GameKind& kind, const Player& player);

}  // namespace qiguan
