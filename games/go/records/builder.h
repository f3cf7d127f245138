// Grows a record from the moves of a file, and checks each against the board.
#pragma once

#include <optional>
#include <vector>

#include "core/game/record.h"
#include "games/go/game.h"

namespace qiguan::go {

// Main-line events go through the whole rules, which remark on what live play would forbid. A variation needs
// only a board.
class Builder {
public:
    // Sets the record's start, and keeps the reference.
    Builder(Record& record, const Diagram& start, const Rules& rules);

    int size() const { return board_.size(); }
    bool on_main_line() const { return main_line_.has_value(); }
    // The number that the next move would have.
    std::size_t next_move_number() const { return place_.moves + 1; }

    // Whether the record has reached a limit, so that the whole of it is to be refused if more follows.
    bool is_full() const;

    Result<void> add(Color side, const Deed& deed);
    // To the last event.
    void add_comment(std::string_view text);

    void begin_variation();
    // Goes back to where the variation began. The first to end was the main line.
    void end_variation();

private:
    struct Place {
        MoveTree::Id node = MoveTree::root;
        std::size_t moves = 0;
    };
    struct Fork {
        Place place;
        Diagram diagram;
    };

    Result<void> follow_rules(Color side, const std::string& event);

    Record& record_;
    std::optional<GoGame> main_line_;
    Board board_;
    std::optional<Diagram> board_to_restore_;  // put off, because a thousand variations may end at once
    std::size_t points_set_up_ = 0;
    Place place_;
    std::vector<Fork> forks_;
};

}  // namespace qiguan::go
