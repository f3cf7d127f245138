// A place in a record, and the line through it. The viewer and plain mode are two views of it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/match/match.h"
#include "core/match/match_record.h"

namespace qiguan {

class TreeCursor {
public:
    // Starts on the main line, before the first move and after any set-up.
    static Result<TreeCursor> open(const GameKind& kind, Record record);

    const GameKind& kind() const { return here_.kind(); }
    const Record& record() const { return record_; }
    // The game up to the place, as a seat knew it. A record has no secrets, so the view's board shows all.
    const SeatView& here(Seat seat = Seat::first) const { return here_.view(seat); }
    // The game up to the end of the line. Its log has an entry for each of `nodes`.
    const SeatView& line(Seat seat = Seat::first) const { return line_.view(seat); }
    // The moves up to the place, without variations or comments.
    Result<Record> record_so_far() const { return to_record(here_); }
    const std::vector<MoveTree::Id>& nodes() const { return nodes_; }

    MoveTree::Id node() const { return depth() == 0 ? MoveTree::root : nodes_[depth() - 1]; }
    MoveTree::Id last_node() const { return nodes_.empty() ? MoveTree::root : nodes_.back(); }
    std::size_t depth() const { return here_.log().size(); }
    bool at_start() const { return depth() <= set_up_; }
    bool at_end() const { return depth() == nodes_.size(); }
    // Whether the way to the place leaves the game that was recorded.
    bool in_variation() const { return depth() > recorded_depth_; }
    // Whether the place is the last of the game that was recorded.
    bool at_recorded_end() const { return node() == recorded_end_; }
    std::string comment() const;

    // These stop at either end of the line.
    void step(int entries);
    void go_to_move(int number);
    // Follows the line through that node, which may be another one.
    void go_to(MoveTree::Id node);
    // Back to where the variation left the recorded game.
    void leave_variation();

    // Plays a move in any notation for whoever is to act. One that the record lacks is added to it.
    Result<void> try_move(std::string_view typed);
    // Whether moves were added since the record was opened or last written.
    bool changed() const { return record_.tree.move_count() != written_moves_; }
    void note_written() { written_moves_ = record_.tree.move_count(); }

private:
    TreeCursor(Record record, Match here, Match line);

    void follow(MoveTree::Id node);
    void go_to_depth(std::size_t wanted);

    Record record_;
    Match here_;
    Match line_;
    std::vector<MoveTree::Id> nodes_;
    MoveTree::Id recorded_end_;
    std::size_t written_moves_;
    std::size_t set_up_ = 0;          // entries before the first move
    std::size_t recorded_depth_ = 0;  // entries that the line shares with the recorded game
};

// The child with that action, which is added if there is none.
Result<MoveTree::Id> find_or_add(MoveTree& tree, MoveTree::Id parent, Seat seat, const std::string& action);

}  // namespace qiguan
