// Between matches and records, and from the text of --moves to a match.
#pragma once

#include "core/game/record.h"
#include "core/match/match.h"

namespace qiguan {

// Refuses a match whose secrets are still on the other side of a link.
Result<Record> to_record(const Match& match);

// A match on the record's set-up that has reached one of its nodes.
Result<Match> to_match(const GameKind& kind, const Record& record, MoveTree::Id node, MatchConfig config);

// A record may state a result that the rules do not give, such as "W+R". A match keeps it in its save, and
// it holds for as long as the match stands where it stood then. Else it is empty.
void keep_stated_result(Match& match, const std::string& result);
std::string stated_result(const Match& match);

// Ends any set-up phase with the layouts that the game offers first.
Result<void> skip_set_up(Match& match);

// Cuts at blanks, commas and semicolons, and drops move numbers.
std::vector<std::string> split_listed_moves(std::string_view text);

// Plays moves in any notation, each for whoever is to act. Move numbers are skipped.
Result<void> play_moves(Match& match, std::string_view text);

// What a record calls a player.
std::string recorded_name(const Player& player);

}  // namespace qiguan
