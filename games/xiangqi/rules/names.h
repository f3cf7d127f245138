// What the sides, the pieces and the points are called.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/message.h"
#include "games/xiangqi/rules/board.h"

namespace qiguan::xiangqi {

Message side_name(Color side);
// In Chinese each side has its own characters.
Message piece_name(Chessman piece);
// By the labels on the board: "a6", but in Chinese the file as that side counts it.
Message point_name(Square square, Color side);

// The letters of WXF notation, which match the English names.
inline constexpr std::string_view role_letters = "KAEHRCP";
// In either case. It also knows FEN's N and B.
std::optional<Role> role_from_letter(char32_t letter);

std::string square_name(Square square);
// From a file's lower-case letter and a rank's digit.
std::optional<Square> square_from_name(char32_t file, char32_t rank);

}  // namespace qiguan::xiangqi
