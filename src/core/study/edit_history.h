// The edits made to a record, for undo and redo.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/game/record.h"

namespace qiguan {

// What a record says of its game as a whole.
struct GameInformation {
    Options options;
    PerSeat<std::string> players;
    std::string result;
    std::string event;
    std::string date;
    Facts other_tags;

    static GameInformation of(const Record& record);
    bool operator==(const GameInformation&) const = default;
};

// New values for some parts of a record. Applying it swaps them with the old ones, so applying it again
// undoes it.
struct Edit {
    struct Notes {
        std::string comment;
        Properties properties;
    };

    MoveTree::Id before = MoveTree::root;  // the place at which it was made
    MoveTree::Id after = MoveTree::root;   // the place that it led to
    std::optional<Notes> notes;            // of the node `before`
    std::vector<std::pair<MoveTree::Id, std::vector<MoveTree::Id>>> children;
    std::optional<GameInformation> information;
    std::optional<MoveTree::Id> recorded_end;  // see TreeCursor
};

class EditHistory {
public:
    // Each applies an edit to the record and to the end of its recorded game, and returns the place to show.
    MoveTree::Id apply(Edit edit, Record& record, MoveTree::Id& recorded_end);
    MoveTree::Id undo(Record& record, MoveTree::Id& recorded_end);
    MoveTree::Id redo(Record& record, MoveTree::Id& recorded_end);

    bool can_undo() const { return done_ > 0; }
    bool can_redo() const { return done_ < edits_.size(); }

    bool has_changes() const { return saved_ != done_; }
    void note_saved() { saved_ = done_; }
    void note_unsaved() { saved_.reset(); }

private:
    std::vector<Edit> edits_;
    std::size_t done_ = 0;
    std::optional<std::size_t> saved_ = 0;  // the number of edits that the file has
};

}  // namespace qiguan
