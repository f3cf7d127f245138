// Builds a record for any Othello reader, and checks each move against the rules.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "core/game/record.h"
#include "games/othello/rules/position.h"

namespace qiguan::othello {

// A cursor at the end of one line of play, in a record that is being read.
class Recorder {
public:
    // Sets the record's start, and begins its main line.
    Recorder(Record& record, const Position& start);

    // Begins another line from here.
    Recorder variation() const;

    // Adds a move. A forced pass may be written or left out, and is not kept. `color` is whose move the
    // file says it is. A bad move ends its own line: on the main line it is the record's fault, and
    // elsewhere a remark.
    bool play(std::string_view text, std::optional<Color> color = {});
    // Replaces the position, in the middle of a game.
    void set_up(const Position& position);
    // Adds to the comment on the latest move.
    void comment(std::string_view text);
    void add_property(Property property);

    const Position& position() const { return position_; }
    MoveTree::Id node() const { return node_; }
    // The next move goes after this node, which must stand at the same position.
    void continue_after(MoveTree::Id node) { node_ = node; }
    // As `play`, for a reader that reports bad moves itself.
    Result<void> play_or_refuse(std::string_view text, std::optional<Color> color);

private:
    Result<void> try_to_play(std::string_view text, std::optional<Color> color);
    void report(const Message& fault) const;

    Record* record_;
    Position position_;
    MoveTree::Id node_ = MoveTree::root;
    std::size_t moves_ = 0;
    bool on_main_line_ = true;
    bool ended_ = false;
};

// For formats whose games are nothing but moves.
Result<void> check_no_set_up(const MoveTree& tree, bool main_line_only);

Failure unsupported_board(std::string_view size);

}  // namespace qiguan::othello
