// A place in a record, and the line through it. The viewer and plain mode are two views of it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/annotations.h"
#include "core/match/match.h"
#include "core/match/match_record.h"
#include "core/study/edit_history.h"

namespace qiguan {

class TreeCursor {
public:
    // Starts on the main line, before the first move and after any set-up.
    static Result<TreeCursor> open(const GameKind& kind, Record record);

    const GameKind& kind() const { return here_.kind(); }
    const Record& record() const { return record_; }
    // The game up to the place, as a seat knew it. A record has no secrets, so the view's board shows all.
    const SeatView& here(Seat seat = Seat::first) const { return here_.view(seat); }
    // The game up to the end of the line. Its log has an entry for each of `nodes` that has an action.
    const SeatView& line(Seat seat = Seat::first) const { return line_.view(seat); }
    // The moves up to the place, without variations or comments.
    Result<Record> record_so_far() const { return to_record(here_); }
    const std::vector<MoveTree::Id>& nodes() const { return nodes_; }
    // The node that made an entry of the line's log.
    MoveTree::Id node_of_entry(std::size_t index) const;

    MoveTree::Id node() const { return depth_ == 0 ? MoveTree::root : nodes_[depth_ - 1]; }
    MoveTree::Id last_node() const { return nodes_.empty() ? MoveTree::root : nodes_.back(); }
    std::size_t depth() const { return depth_; }
    bool at_start() const { return depth_ <= set_up_; }
    bool at_end() const { return depth_ == nodes_.size(); }
    // Whether the way to the place leaves the game that was recorded.
    bool in_variation() const { return depth_ > recorded_depth_; }
    // Whether the place is the last of the game that was recorded.
    bool at_recorded_end() const { return node() == recorded_end_; }
    std::string comment() const;

    // These stop at either end of the line.
    void step(int nodes);
    void go_to_move(int number);
    // Follows the line through that node, which may be another one.
    void go_to(MoveTree::Id node);
    // Back to where the variation left the recorded game.
    void leave_variation();

    // Each of these is one edit. tree_edits.cpp has them.

    // Plays a move in any notation for whoever is to act. One that the record lacks is added to it.
    Result<void> try_move(std::string_view typed);
    void set_comment(std::string_view text);
    // One of `move_glyphs`, or nothing.
    Result<void> set_glyph(std::string_view glyph);
    void set_mark(const Mark& mark);
    // Removes the place's node and all that follows it.
    Result<void> delete_from_here();
    // Makes the line through the place the main line.
    Result<void> promote();
    // Refuses options under which the start or the line would be another.
    Result<void> set_information(const GameInformation& information);

    Result<void> undo();
    Result<void> redo();
    const EditHistory& history() const { return history_; }

    // Whether the record differs from what was last opened or written.
    bool changed() const { return history_.has_changes(); }
    void note_written(Origin origin);
    // For a record whose edits were made before it was opened.
    void note_unsaved() { history_.note_unsaved(); }

private:
    struct Counts {
        std::size_t entries = 0;
        int moves = 0;
    };

    TreeCursor(Record record, Match here, Match line);

    std::size_t entries_at(std::size_t depth) const { return counts_[depth].entries; }
    void follow(MoveTree::Id node);
    void go_to_depth(std::size_t wanted);
    void edit_notes(std::string comment, Properties properties);
    void commit(Edit edit);
    // Brings the matches into line with the record, and goes to the node.
    void refresh(MoveTree::Id node);

    Record record_;
    Match here_;
    Match line_;
    EditHistory history_;
    std::vector<MoveTree::Id> nodes_;
    std::vector<Counts> counts_{1};  // by depth
    std::size_t depth_ = 0;
    MoveTree::Id recorded_end_;
    std::size_t set_up_ = 0;          // nodes up to the last of the set-up phase
    std::size_t recorded_depth_ = 0;  // nodes that the line shares with the recorded game
};

// The node at which that action follows `parent`, perhaps after nodes without an action.
std::optional<MoveTree::Id> find_move(const MoveTree& tree, MoveTree::Id parent, Seat seat,
                                      std::string_view action);
// The same, but it is added if there is none.
Result<MoveTree::Id> find_or_add(MoveTree& tree, MoveTree::Id parent, Seat seat, const std::string& action);

}  // namespace qiguan
