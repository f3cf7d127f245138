// What the reader and the writer of DhtmlXQ share. A game is a list of [DhtmlXQ_name]value[/DhtmlXQ_name].
//
// A point is two digits, the file and the row from Black's end. `movelist` is line 0, `move_A_P_B` is line
// B, which leaves line A at ply P, and `commentB_P` or `commentP` is the comment on ply P of a line.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "core/game/record.h"

namespace qiguan::xiangqi {

// The fields beyond those that every record has, each with its name in PGN.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 8> ubb_other_fields{{
    {"title", "Title"},
    {"place", "Site"},
    {"round", "Round"},
    {"redteam", "RedTeam"},
    {"blackteam", "BlackTeam"},
    {"open", "Opening"},
    {"remark", "Annotator"},
    {"author", "Author"},
}};

inline constexpr std::string_view ubb_line_break = "||";

// Whether the writer makes that field from the game itself, and not from a tag.
bool is_ubb_own_field(std::string_view name);

Result<std::string> write_ubb(const Record& record);

}  // namespace qiguan::xiangqi
