// Between matches and records, and from the text of --moves to a match.
#pragma once

#include "core/match.h"
#include "core/record.h"

namespace qiguan {

// Refuses a match whose secrets are still on the other side of a link.
Result<Record> to_record(const Match& match);

// A match on the record's set-up that has reached one of its nodes.
Result<Match> to_match(const GameKind& kind, const Record& record, MoveTree::Id node, Terms terms);

// Cuts at blanks, commas and semicolons, and drops move numbers.
std::vector<std::string> split_listed_moves(std::string_view text);

// Plays moves in any notation, each for whoever is to act. Move numbers are skipped.
Result<void> play_moves(Match& match, std::string_view text);

// What a record calls a player.
std::string recorded_name(const Player& player);

}  // namespace qiguan
