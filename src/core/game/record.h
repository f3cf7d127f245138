// A game as a file holds it: where it starts, a tree of moves, and what was written about them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/game.h"

namespace qiguan {

// The nodes lie in one vector, so that the deepest tree is copied and freed without recursion.
class MoveTree {
public:
    using Id = std::uint32_t;
    static constexpr Id root = 0;  // holds no move, only the comment on the start
    static constexpr Id none = UINT32_MAX;

    struct Node {
        Seat seat = Seat::first;
        std::string action;  // as Game::judge takes it
        std::string comment;
        Id parent = none;
        Id first_child = none;  // the main line
        Id last_child = none;
        Id next_sibling = none;
    };

    // Adds a last child, or refuses if the tree is at its limit.
    Result<Id> add(Id parent, Seat seat, std::string action);

    const Node& operator[](Id id) const { return nodes_[id]; }
    std::string& comment(Id id) { return nodes_[id].comment; }
    std::size_t move_count() const { return nodes_.size() - 1; }
    std::vector<Id> children(Id id) const;
    // The moves that lead to a node, itself included.
    std::vector<Id> path_to(Id id) const;
    // The last node of the main line below a node.
    Id line_end(Id from = root) const;

    // The same moves, variations and comments, in whatever order they were added.
    bool operator==(const MoveTree& other) const;

private:
    std::vector<Node> nodes_{1};
};

struct Record {
    Setup setup;
    PerSeat<std::string> players;
    std::string result;  // as the file states it
    std::string event;
    std::string date;
    Facts other_tags;  // under the names that the format gave them
    MoveTree tree;
    // Set when the record was made from a match, so that a writer can spell the result in its own way.
    std::optional<Outcome> outcome;
    std::vector<Message> remarks;  // oddities that did not stop the reading
    Message fault;                 // the bad move at which the reading stopped; the tree holds all before it
};

// The fault of a move that cannot be played. `number` counts plies from 1.
Message bad_move(std::size_t number, std::string_view text, const Message& why);

}  // namespace qiguan
