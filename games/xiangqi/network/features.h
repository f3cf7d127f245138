// The network's inputs. A "placement" is a piece on a point; a move changes at most three of them. An
// "activity" describes a chariot, horse or cannon: its mobility, its alignment with the enemy general, or a
// piece that it attacks or defends. Activities are recomputed for every evaluation, but spare a small network
// from learning blocked legs and screens.
#pragma once

#include <cstdint>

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

// At most 12 mobilities, 8 alignments and 64 contacts.
using Activities = search::FixedList<std::uint8_t, 84>;
Activities activities_of(const Position& position);

// The network has four views of the board: Red's and Black's perspectives, each also mirrored. That makes it
// symmetric by construction, and each position trains it four times.
inline constexpr int view_count = 4;

constexpr Color viewer_of(int view) {
    return view < view_count / 2 ? red : black;
}
int placement_in_view(int placement, int view);
constexpr int activity_in_view(int activity, int view) {
    return viewer_of(view) == red ? activity : (activity + activities_a_side) % activity_count;
}

// The output layer has a set of weights (a bucket) for each range of remaining material.
inline constexpr int bucket_count = 4;
int output_bucket(const Position& position);

}  // namespace qiguan::xiangqi
