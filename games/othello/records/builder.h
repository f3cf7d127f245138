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
    // Adds to the comment on the latest move.
    void comment(std::string_view text);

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

Failure unsupported_board(std::string_view size);

}  // namespace qiguan::othello
