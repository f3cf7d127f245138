// A player's actions, and the event text of each:
//
//   D4, pass                      a move
//   propose D4 E5                 the first guess at the dead stones
//   dead D4                       marks a group as dead, or as alive again
//   accept 3, resume              ends the counting, at that revision of the marks, or goes back to play
//   setup black D4 empty E5 next white      only in records: stones put down or taken away
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "games/go/rules/board.h"

namespace qiguan::go {

// Stones that a record puts down or takes away without a move.
struct Placement {
    PerColor<VertexSet> added;
    VertexSet emptied;
    std::optional<Stone> turn;

    void put(Vertex vertex, Stone colour);
    Diagram applied_to(Diagram diagram) const;
    bool operator==(const Placement&) const = default;
};

struct Action {
    enum class Type : std::uint8_t { move, propose, dead, accept, resume, setup };

    Type type = Type::move;
    Vertex vertex = nowhere;      // move, dead
    VertexSet stones;             // propose
    std::optional<int> revision;  // accept; a player may leave it out
    Placement placement;          // setup
};

// Checks the syntax only, not the rules.
Result<Action> read_action(std::string_view text, int size);
std::string action_text(const Action& action, int size);

}  // namespace qiguan::go
