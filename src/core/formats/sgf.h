// The syntax of the Smart Game Format, FF[1] to FF[4], whatever the game. Nothing here recurses: some
// servers nest every move.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/game/record_format.h"

namespace qiguan::sgf {

struct Node {
    // Names are in capitals: FF[1]'s "PlayerBlack" is "PB". Values are unescaped, with LF for every line
    // break.
    Properties properties;

    bool has(std::string_view name) const;
    // The first value, or nothing.
    std::string_view value(std::string_view name) const;
};

// Decodes a file, heeding its CA property. This comes first, because a byte of a GBK or Shift-JIS character
// may look like a backslash or a bracket.
std::string decode(Source source);

// The text of each game of a collection, without what stands around them. The last may be cut short.
std::vector<std::string_view> find_games(std::string_view text);
// The same game, with a CA property that says UTF-8 if it has one.
std::string labelled_as_utf8(std::string_view game);
// The first node of a game, as far as it can be read.
Node root_of(std::string_view game);

// Reads one game, a step at a time. The main line is every node up to the first `close`.
class Reader {
public:
    enum class Step : std::uint8_t { open, node, close, end };

    explicit Reader(std::string_view game) : game_(game), rest_(game) {}

    // The game's own brackets count as an `open` and a `close`.
    Result<Step> next();
    // After Step::node. Nodes without a property are passed over.
    Node& node() { return node_; }
    // The game's own brackets are at depth 1.
    std::size_t depth() const { return depth_; }
    // After Step::end: whether the text ended with brackets still open.
    bool is_cut_short() const { return depth_ > 0; }

private:
    Result<void> read_node();
    std::size_t line_number() const;

    std::string_view game_;
    std::string_view rest_;
    std::size_t depth_ = 0;
    Node node_;
};

// "C[text]", with the text escaped.
std::string property(std::string_view name, std::string_view value);
// Those of the properties that are SGF's.
std::string properties_text(const Properties& properties);

}  // namespace qiguan::sgf
