// What the viewer and plain mode do to a record besides walking through it.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/study/tree_cursor.h"
#include "tui/painters/overlay.h"

namespace qiguan::tui {

// One line of a game's information.
struct InformationField {
    std::string id;  // "first", "result", a tag's name or an option's id
    Message label;
    std::string value;
};

std::vector<InformationField> information_fields(const TreeCursor& cursor);
// An id that is not yet a field adds a tag, and an empty value removes one.
Result<void> set_information_field(TreeCursor& cursor, std::string_view id, const std::string& value);

struct MarkKind {
    std::string_view id;     // as plain mode takes it
    std::string_view shape;  // see Mark
    std::string_view symbol;
    const char* title;
    Label::Shape drawn = Label::Shape::none;
};

inline constexpr std::array<MarkKind, 6> mark_kinds{{
    {"triangle", "TR", "^", translatable("mark|Triangle"), Label::Shape::triangle},
    {"square", "SQ", "#", translatable("mark|Square"), Label::Shape::square},
    {"circle", "CR", "@", translatable("mark|Circle"), Label::Shape::circle},
    {"cross", "MA", "x", translatable("mark|Cross"), Label::Shape::cross},
    {"letter", "LB", "A", translatable("mark|The next letter")},
    {"number", "LB", "1", translatable("mark|The next number")},
}};

// Puts the mark on the point, or removes it if the point has such a one.
void toggle_mark(TreeCursor& cursor, Point point, const MarkKind& kind);
// The marks of the place that are on the board, each with what stands for it there, of up to three cells.
std::vector<Label> shown_marks(const TreeCursor& cursor, const Scene& scene);
std::vector<Label> shown_marks(const Properties& properties, const Scene& scene);

// Whether the record is a position with a solution, rather than a game.
bool is_problem(const Record& record);

// Writes it in the format of the path's ending, or else in that of its own file.
Result<Origin> save_record(const Catalog& catalog, const GameKind& kind, const Record& record,
                           const std::string& path);

}  // namespace qiguan::tui
