// What there is to say of a place in a record, for the viewer and for plain mode.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/study/tree_cursor.h"
#include "tui/play/narration.h"

namespace qiguan::tui {

// What to call a tag such as GN. One that is not known keeps its name.
Message tag_title(std::string_view name);
// Its event, or else its own name. May be empty.
std::string name_of_game(const Record& record);
// The record's, unless the place is in a branch that is a game of its own.
PerSeat<std::string> players_at(const TreeCursor& replay);
// The place's comment, under the node's name if it has one.
std::string comment_with_name(const TreeCursor& replay);

// The last move and what came of it.
std::vector<Message> describe_last_step(const TreeCursor& replay, const Narrator& narrator);
// At the end of the line, how the game ended or why the record does. Empty elsewhere.
std::vector<Message> describe_end(const TreeCursor& replay, const Narrator& narrator);

struct Continuation {
    MoveTree::Id node;
    Message name;
};
// The moves that the record has at the place, the main one first.
std::vector<Continuation> continuations(const TreeCursor& replay, const Narrator& narrator, std::size_t most);

// The players, the result and the other tags, each with its name; then the reader's remarks.
std::vector<std::pair<Message, Message>> record_details(const Record& record, const Narrator& narrator);

}  // namespace qiguan::tui
