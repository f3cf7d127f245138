// Builds a Record from a file's moves, checking each against the board.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/game/record.h"
#include "games/go/game.h"

namespace qiguan::go {

// The start of a server's game that gives only its size and its number of handicap stones.
Result<Diagram> server_start(int size, int handicap);

// Main-line events go through the full rules, which add a remark for anything that live play would forbid.
// Variations are checked only against a Board, which is cheaper to restore.
class RecordBuilder {
public:
    // Sets the record's start, and keeps the reference.
    RecordBuilder(Record& record, const Diagram& start, const Rules& rules);

    int size() const { return board_.size(); }

    // The number that the next move would have.
    std::size_t next_move_number() const { return place_.moves + 1; }

    // Whether a size limit has been reached. A failure after that refuses the whole record.
    bool is_full() const;

    Result<void> add(Color side, const Action& action);
    // The next event goes after this node, which must stand at the same position as the last event.
    void continue_after(MoveTree::Id node) { place_.node = node; }
    MoveTree::Id last_node() const { return place_.node; }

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
    std::optional<Diagram> board_to_restore_;  // restored lazily, as a thousand variations may end at once
    std::size_t points_set_up_ = 0;
    Place place_;
    std::vector<Fork> forks_;
};

}  // namespace qiguan::go
