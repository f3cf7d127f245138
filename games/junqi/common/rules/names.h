// What the pieces and armies are called: in files, on tiles and in sentences.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/message.h"
#include "core/game/color.h"
#include "core/game/scene.h"
#include "games/junqi/common/rules/army.h"

namespace qiguan::junqi {

struct KindNames {
    std::string_view id;  // in events
    const char* name;     // in sentences
    const char* tile;     // four cells wide, with a soldier's strength
    std::string_view hanzi;
    std::string_view initial;  // where there is room for one character
    std::string_view hanzi_initial;
};

std::string text_of(Square square);

const KindNames& names_of(Kind kind);
Message name_of(Kind kind);
Message name_of(Army army);
// "red Marshal", or "red piece".
Message name_of(Unit unit);

constexpr std::string_view id_of(Army army) {
    return army == red ? "red" : "blue";
}
constexpr char letter_of(Kind kind) {
    return static_cast<char>('a' + kind);
}
// Takes upper or lower case.
std::optional<Kind> kind_from_letter(char letter);
// Takes any of the names in KindNames, in lower case.
std::optional<Kind> kind_from_name(std::string_view name);

// The seat whose colour an army wears on the screen, and that plays it except in flip mode.
constexpr Seat home_seat(Army army) {
    return army == red ? Seat::first : Seat::second;
}
constexpr Army home_army(Seat seat) {
    return seat == Seat::first ? red : blue;
}
constexpr Seat opponent_of(Seat seat) {
    return seat_of(other(color_of(seat)));
}
inline constexpr std::array two_seats{Seat::first, Seat::second};

Piece tile_of(Kind kind, Seat army);
Piece tile_of(Unit unit);

constexpr Point point_of(Square square) {
    return {file_of(square), rank_count - 1 - rank_of(square)};
}
constexpr Square square_of(Point point) {
    return square_at(point.x, rank_count - 1 - point.y);
}

}  // namespace qiguan::junqi
