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

// Something that a file says of a node, besides its move and its comment. Names in capitals are SGF's, in
// every game; one in lower case belongs to another format. See core/formats/annotations.h.
struct Property {
    std::string name;
    std::vector<std::string> values;  // at least one

    bool operator==(const Property&) const = default;
};
using Properties = std::vector<Property>;

// Null if there is none.
const Property* find_property(const Properties& properties, std::string_view name);

// The nodes lie in one vector, so that the deepest tree is copied and freed without recursion.
class MoveTree {
public:
    using Id = std::uint32_t;
    static constexpr Id root = 0;  // holds no move, only what is said of the start
    static constexpr Id none = UINT32_MAX;

    struct Node {
        Seat seat = Seat::first;
        std::string action;  // as Game::judge takes it; empty in a node that only comments or marks
        std::string comment;
        Properties properties;  // in the file's order
        Id parent = none;
        Id first_child = none;  // the main line
        Id last_child = none;
        Id next_sibling = none;
    };

    // Adds a last child, or refuses if the tree is at its limit.
    Result<Id> add(Id parent, Seat seat, std::string action);
    // Reorders, detaches or reattaches children. A detached node keeps its id and all below it.
    void set_children(Id parent, const std::vector<Id>& children);

    const Node& operator[](Id id) const { return nodes_[id]; }
    std::string& comment(Id id) { return nodes_[id].comment; }
    Properties& properties(Id id) { return nodes_[id].properties; }
    // One more than the highest id.
    std::size_t size() const { return nodes_.size(); }
    // The attached nodes that have an action.
    std::size_t move_count() const { return move_count_; }
    std::vector<Id> children(Id id) const;
    // The nodes that lead from the root to a node, itself included.
    std::vector<Id> nodes_to(Id id) const;
    // Those of them that have an action.
    std::vector<Id> path_to(Id id) const;
    // The node after this one, depth first, among those below `top`. After the last it is `none`.
    Id next_below(Id id, Id top = root) const;
    // The last node of the main line below a node.
    Id line_end(Id from = root) const;

    // The same nodes, comments and properties, in whatever order they were added.
    bool operator==(const MoveTree& other) const;

private:
    void append_child(Id parent, Id child);
    std::size_t moves_from(Id top) const;

    std::vector<Node> nodes_{1};
    std::size_t move_count_ = 0;
};

// Where a record was read, so that saving it there replaces that game and no other.
struct Origin {
    std::string path;  // empty if it came from no file
    std::string encoding;
    std::size_t index = 0;
    std::size_t fingerprint = 0;  // of the game's text, which may have moved or changed since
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
    std::optional<Seat> own_seat;  // likewise: that of the one person who played here
    std::vector<Message> remarks;  // oddities that did not stop the reading
    Message fault;                 // the bad move at which the reading stopped; the tree holds all before it
    bool has_omissions = false;    // the file holds moves that the tree does not
    std::string format;            // the id of the format whose spellings the fields and tags are in
    Origin origin;

    // Only the first few remarks are kept.
    void remark(Message message);
    // A remark on moves that were left out.
    void omit(Message message);
};

// The fault of a move that cannot be played. `number` counts plies from 1.
Message bad_move(std::size_t number, std::string_view text, const Message& why);

}  // namespace qiguan
