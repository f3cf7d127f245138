// The syntax of PGN, for any game: collections, tags, comments and variations. Each game interprets the
// moves. All text is UTF-8, and nothing here recurses.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/record_format.h"

namespace qiguan::pgn {

// A game starts at its tags. Text without any tag is one game.
std::vector<std::string_view> split_games(std::string_view text);

Facts read_tags(std::string_view game);
// Removes a tag, whatever the case of its name, and returns its value. Empty if it is missing or "?".
std::string take_tag(Facts& tags, std::string_view name);

// The moves that a word holds, usually one. None if it does not look like a move.
using MoveSplitter = std::vector<std::string> (*)(std::string_view word);

struct Movetext {
    MoveTree tree;       // its actions are the moves as written, and its seats mean nothing
    std::string result;  // the marker that ended the moves, such as "1-0" or "34-30"
    std::vector<Message> remarks;
};

// Lines of prose before and after the moves are left out. Any other word that is no move stays in the
// tree, so that the game can report it.
Result<Movetext> read_moves(std::string_view game, MoveSplitter split_word);

// The games of a text, each read by `read`. `player_tags` name the seats' players, for the titles.
std::unique_ptr<Collection> collection_of(std::string text, PerSeat<std::string_view> player_tags,
                                          Result<Record> (*read)(std::string_view game));

using MoveFormatter = std::function<std::string(const MoveTree::Node& node)>;

// A move number stands before each of the first seat's moves.
std::string write_game(const Facts& tags, const MoveTree& tree, const MoveFormatter& format_move,
                       std::string_view result, int first_number = 1);

// PGN has no escape for a brace in a comment, so `special` characters are written as in HTML: "&#125;".
// Control characters other than the line break become spaces.
std::string escape_comment(std::string_view text, std::string_view special);
// Also trims the text, and ends every line in LF.
std::string unescape_comment(std::string_view text);

}  // namespace qiguan::pgn
