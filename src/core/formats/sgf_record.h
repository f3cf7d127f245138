// Converts between SGF game trees and Records. Each game supplies the meaning of its moves. Every other
// property is kept as it is, and written back.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "core/formats/sgf.h"
#include "core/game/color.h"
#include "core/game/record.h"
#include "core/game/record_format.h"

namespace qiguan::sgf {

inline constexpr std::string_view format_id = "sgf";
inline constexpr PerColor<std::string_view> move_properties{"B", "W"};
inline constexpr PerColor<std::string_view> setup_properties{"AB", "AW"};

// The side whose entry in `names` is the property's name.
std::optional<Color> side_of(const Property& property, const PerColor<std::string_view>& names);
// AB, AW, AE and PL.
bool is_setup(const Property& property);

// Checks one game's moves against its rules, and adds them to a record.
class MoveReader {
public:
    virtual ~MoveReader() = default;

    // Adds the node's events after `last`, and removes the properties that it has read. A failure on the main
    // line becomes the record's fault. In a variation it ends only that variation.
    virtual Result<void> read_node(Node& node, MoveTree::Id last, bool on_main_line) = 0;
    virtual void begin_variation() = 0;
    // Returns to the position at the matching `begin_variation`.
    virtual void end_variation() = 0;
    // Whether a size limit has been reached. A failure after that refuses the whole game.
    virtual bool is_full() const { return false; }
};

// Walks a game's tree, and passes its nodes to `moves`, which must be filling `record`. The first
// `start_nodes` make the starting position, so what else they say goes to the root.
Result<void> read_tree(std::string_view game, std::size_t start_nodes, Record& record, MoveReader& moves);

// Gives the standard names to the properties that Cyberoro and Sina put in a root node.
void standardise_root(Node& root);

// The games of a file, or null if it has none.
std::unique_ptr<Collection> open_collection(Source source,
                                            Result<Record> (*read_game)(std::string_view game));

// Like `property`, but gives nothing for an empty value.
std::string optional_property(std::string_view name, std::string_view value);

// The players, the result, the event, the date and the other tags, a line each. What a branch states for
// itself, as in a tree of several games, is left to that branch.
std::string game_information(const Record& record, std::string_view result);
// Whether a node below the root has the property.
bool is_stated_in_branch(const MoveTree& tree, std::string_view name);

// A whole game. `root_text` must include the root node's own properties. `write_action` gives the properties
// for the action of a node that has one.
Result<std::string> write_tree(std::string_view root_text, const MoveTree& tree,
                               const std::function<Result<std::string>(const MoveTree::Node&)>& write_action);

}  // namespace qiguan::sgf
