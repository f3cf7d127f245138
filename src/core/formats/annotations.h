// What a node's properties say about the board and the move, and how formats without such properties keep it.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/record.h"

namespace qiguan {

// PGN's annotations of a move, as written: "!?", "$14".
inline constexpr std::string_view glyphs_property = "glyphs";
inline constexpr std::array<std::string_view, 6> move_glyphs{"!", "?", "!!", "??", "!?", "?!"};

// One of `move_glyphs`, from PGN's annotations or from SGF's TE, BM, IT and DO. Empty if there is none.
std::string_view glyph_of(const Properties& properties);
// In SGF's spelling if `for_sgf`. An empty glyph only removes the old one.
void set_glyph(Properties& properties, std::string_view glyph, bool for_sgf);

// A shape or a label on a point of the board.
struct Mark {
    Point point;
    std::string shape;  // SGF's name: TR, SQ, CR, MA or SL, or LB for a label
    std::string label;

    bool operator==(const Mark&) const = default;
};

std::vector<Mark> marks_of(const Properties& properties);
// Replaces whatever mark the point has. An empty shape only removes it.
void set_mark(Properties& properties, const Mark& mark);

// For formats that have only comments: the comment, and then the marks as commands such as "[%TR cc dd]".
std::string comment_with_marks(const MoveTree::Node& node, bool with_glyphs);
// The reverse: sets a node's comment, and adds the properties of the commands at its end.
void read_comment(MoveTree& tree, MoveTree::Id id, std::string_view text);

void append_comment(std::string& comment, std::string_view text);

// For formats in which every node is a move. The comment of any other node joins the move before it, or at
// the head of a variation the move after it.
MoveTree moves_only(const MoveTree& tree);

}  // namespace qiguan
