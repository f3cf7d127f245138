// Converts between SGF game trees and Records. Each game supplies the meaning of its moves.
#pragma once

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

inline constexpr PerColor<std::string_view> move_properties{"B", "W"};
inline constexpr PerColor<std::string_view> setup_properties{"AB", "AW"};

// The side whose entry in `names` is the property's name.
std::optional<Color> side_of(const Property& property, const PerColor<std::string_view>& names);

// Checks one game's moves against its rules, and adds them to a record.
class MoveReader {
public:
    virtual ~MoveReader() = default;

    // A failure on the main line becomes the record's fault. In a variation it ends only that variation.
    virtual Result<void> read_node(const Node& node, bool on_main_line) = 0;
    // To the last move that was added.
    virtual void add_comment(std::string_view text) = 0;
    virtual void begin_variation() = 0;
    // Returns to the position at the matching `begin_variation`.
    virtual void end_variation() = 0;
    // Whether a size limit has been reached. A failure after that refuses the whole game.
    virtual bool is_full() const { return false; }
};

// Walks a game's tree, and passes its nodes and comments to `moves`, which must be filling `record`.
Result<void> read_tree(std::string_view game, Record& record, MoveReader& moves);

// Fills whichever of the players, result, event and date are still empty.
void read_game_info(const Node& node, Record& record);

// The games of a file, or null if it has none. `read_info` supplies the titles from the root nodes.
std::unique_ptr<Collection> open_collection(Source source, Result<Record> (*read_game)(std::string_view game),
                                            void (*read_info)(const Node& root, Record& record));

// Like `property`, but gives nothing for an empty value.
std::string optional_property(std::string_view name, std::string_view value);

// A whole game. `write_move` gives the properties of one node, without its comment.
Result<std::string> write_tree(std::string_view root_properties, const MoveTree& tree,
                               const std::function<Result<std::string>(const MoveTree::Node&)>& write_move);

}  // namespace qiguan::sgf
