// The syntax of PGN, for any game: collections, tags, comments and variations. It also takes lists of moves
// as people type them. Each game interprets the moves. All text is UTF-8, and nothing here recurses.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/record_format.h"

namespace qiguan::pgn {

// A start position that stands in the text, and not in a tag.
struct WrittenPosition {
    std::string position;
    std::string rest;  // what follows it on its line
};

// What a game's moves and positions look like.
struct Dialect {
    // The moves that a word holds, usually one. None if it does not look like a move.
    std::vector<std::string> (*split_word)(std::string_view word) = nullptr;
    std::optional<WrittenPosition> (*find_position)(std::string_view line) = nullptr;  // may be null
};

// A game starts at its tags, where the numbering starts again, or in text without tags at a position.
std::vector<std::string_view> split_games(std::string_view text, const Dialect& dialect);

// At most the first thousand.
Facts read_tags(std::string_view game);
// Removes a tag, whatever the case of its name, and returns its value. Empty if it is missing or "?".
std::string take_tag(Facts& tags, std::string_view name);

struct Movetext {
    MoveTree tree;         // its actions are the moves as written, and its seats mean nothing
    std::string result;    // the marker that ended the moves, such as "1-0" or "34-30"
    std::string position;  // one that stands before the moves
    std::vector<Message> omissions;

    // Gives the record the omissions, and the result if it has none.
    void report_to(Record& record) const;
};

// Lines of prose before and after the moves are left out, and reported if they name moves. Any other word
// that is no move stays in the tree, so that the game can report it.
Result<Movetext> read_moves(std::string_view game, const Dialect& dialect);
// Whether the first word of a line, after any move number, is a move.
bool starts_with_move(std::string_view line, const Dialect& dialect);

// Copies the comment and the annotations of a written node, which `read_moves` leaves as text.
void copy_notes(const MoveTree::Node& written, MoveTree& tree, MoveTree::Id id);

// The games of a text, each read by `read`. `player_tags` name the seats' players, for the titles.
std::unique_ptr<Collection> collection_of(std::string text, const Dialect& dialect,
                                          PerSeat<std::string_view> player_tags,
                                          Result<Record> (*read)(std::string_view game));

using MoveFormatter = std::function<std::string(const MoveTree::Node& node)>;

// Whether the move after this one has the next number.
using RoundEnd = std::function<bool(const MoveTree::Node& node)>;

// A move number stands before each of the first seat's moves, and grows after each of the second's unless
// `ends_round` says otherwise. Every node must have an action.
std::string write_game(const Facts& tags, const MoveTree& tree, const MoveFormatter& format_move,
                       std::string_view result, int first_number = 1, const RoundEnd& ends_round = {});

// PGN has no escape for a brace in a comment, so `special` characters are written as in HTML: "&#125;".
// Control characters other than the line break become spaces.
std::string escape_comment(std::string_view text, std::string_view special);
// Also trims the text, and ends every line in LF.
std::string unescape_comment(std::string_view text);

}  // namespace qiguan::pgn
