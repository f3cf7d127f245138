// What a seat can do, and its one spelling as an event:
//
//   D4, pass                      a move
//   propose D4 E5                 the first guess at the dead stones
//   dead D4                       marks a group as dead, or as alive again
//   accept 3, resume              ends the counting, at that revision of the marks, or goes back to play
//   setup black D4 empty E5 next white      only in records: stones put down or taken away
#pragma once

#include <optional>
#include <string>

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

struct Deed {
    enum class Verb : std::uint8_t { move, propose, dead, accept, resume, setup };

    Verb verb = Verb::move;
    Vertex vertex = nowhere;      // move, dead
    VertexSet stones;             // propose
    std::optional<int> revision;  // accept; a player may leave it out
    Placement placement;          // setup
};

// Checks the spelling alone.
Result<Deed> read_deed(std::string_view text, int size);
std::string deed_text(const Deed& deed, int size);

}  // namespace qiguan::go
