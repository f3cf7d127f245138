// What every Othello reader and writer shares: moves checked against the rules, and the result.
#pragma once

#include "core/record.h"
#include "games/othello/position.h"

namespace qiguan::othello {

// A place in a record that is being read. A copy of it starts a variation.
class Replay {
public:
    // Sets the record's start.
    Replay(Record& record, const Position& start);

    // Adds a move. A forced pass may be written or left out, and is not kept. `seat` is whose move the
    // file says it is. A bad move sets the record's fault, and ends this line of play.
    bool play(std::string_view text, std::optional<Seat> seat = {});
    // Adds to the comment on the latest move.
    void comment(std::string_view text);

    bool failed() const { return failed_; }

private:
    Result<void> try_to_play(std::string_view text, std::optional<Seat> seat);

    Record* record_;
    Position position_;
    MoveTree::Id node_ = MoveTree::root;
    std::size_t moves_ = 0;
    bool failed_ = false;
};

// Black's margin in discs, and whether the game was given up or lost on time before its end.
struct Margin {
    double discs = 0;
    bool resigned = false;
    bool timed_out = false;
};

// From the result in any format's spelling, or else from the outcome, or else from the moves. A win by an
// unknown margin counts as one by 64.
std::optional<Margin> margin_of(const Record& record);

Failure unsupported_board(std::string_view size);

}  // namespace qiguan::othello
