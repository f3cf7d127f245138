// What the network is told about a position: where each piece stands, and how active the chariots, horses
// and cannons are. The first changes by a piece or two a move. The second must be surveyed afresh, but
// saves a small network from having to work out blocked legs and screens for itself.
#pragma once

#include "games/xiangqi/rules/position.h"
#include "search/fixed_list.h"

namespace qiguan::xiangqi {

inline constexpr int placements_a_side = all_roles.size() * square_count;
inline constexpr int placement_count = 2 * placements_a_side;
inline constexpr int activities_a_side = 112;
inline constexpr int activity_count = 2 * activities_a_side;

constexpr int placement_of(Chessman piece, Square square) {
    return (piece.side == red ? 0 : placements_a_side) + piece.role * square_count + square;
}

// Twelve pieces have a mobility each, eight an aim, and no more than 64 contacts.
using Activities = search::FixedList<std::uint8_t, 84>;
Activities activities_of(const Position& position);

// The network sees the board in four views: as Red and as Black would, each also in a mirror. So it is
// symmetric by construction, and every position teaches it four times.
inline constexpr int view_count = 4;

constexpr Color viewer_of(int view) {
    return view < view_count / 2 ? red : black;
}
int placement_in_view(int placement, int view);
constexpr int activity_in_view(int activity, int view) {
    return viewer_of(view) == red ? activity : (activity + activities_a_side) % activity_count;
}

// The last layer has other weights in each stage of the game.
inline constexpr int stage_count = 4;
int stage_of(const Position& position);

}  // namespace qiguan::xiangqi
