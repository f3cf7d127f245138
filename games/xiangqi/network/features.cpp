#include "games/xiangqi/network/features.h"

#include <algorithm>

namespace qiguan::xiangqi {
namespace {

// The numbering of one side's activities. Each range is indexed by horse, chariot and cannon.
constexpr int mobilities = 18;  // a horse uses half of them on each side of the river
constexpr int screen_counts = 4;
constexpr int first_alignment = 3 * mobilities;  // by chariot or cannon, file or rank, and pieces between
constexpr int first_contact =
    first_alignment + 2 * 2 * screen_counts;  // by role, enemy or friend, and that piece's role
static_assert(first_contact + 3 * 2 * all_roles.size() == activities_a_side);

template <Role Kind>
void add_activities(Activities& list, const Position& position, Color side) {
    constexpr int kind = Kind - horse;
    const auto add = [&](int activity) { list.push_back((side == red ? 0 : activities_a_side) + activity); };
    const Occupancy& occupancy = position.occupancy();
    const Square target = position.general_of(other(side));
    const Bitboard relevant = position.pieces(other(side)) | position.major_pieces();

    for_each_square(position.pieces(side, Kind), [&](Square square) {
        const Bitboard attacks = occupancy.attacks({Kind, side}, square);
        if constexpr (Kind == horse) {
            add(count(attacks & ~position.pieces(side)) + (across_river(side, square) ? mobilities / 2 : 0));
        } else {
            add(kind * mobilities + occupancy.open_points(square));
            const bool on_file = file_of(square) == file_of(target);
            if (on_file || rank_of(square) == rank_of(target))
                add(first_alignment + (2 * (Kind - chariot) + (on_file ? 0 : 1)) * screen_counts +
                    std::min(occupancy.pieces_between(square, target), screen_counts - 1));
        }
        for_each_square(attacks & relevant, [&](Square touched) {
            const Chessman piece = position.at(touched);
            add(first_contact +
                (2 * kind + (piece.side == side ? 1 : 0)) * static_cast<int>(all_roles.size()) + piece.role);
        });
    });
}

}  // namespace

[[gnu::flatten]] Activities activities_of(const Position& position) {
    Activities list;
    for (const Color side : both_colors) {
        add_activities<horse>(list, position, side);
        add_activities<chariot>(list, position, side);
        add_activities<cannon>(list, position, side);
    }
    return list;
}

int placement_in_view(int placement, int view) {
    const Color viewer = viewer_of(view);
    const Color side = placement < placements_a_side ? red : black;
    const auto role = static_cast<Role>(placement % placements_a_side / square_count);
    const auto square = static_cast<Square>(placement % square_count);
    const int file = file_of(view % 2 == 0 ? square : mirrored(square));
    return placement_of({role, side == viewer ? red : black}, square_at(file, rank_for(viewer, square)));
}

int output_bucket(const Position& position) {
    return std::min(count(position.major_pieces()) / 3, bucket_count - 1);
}

}  // namespace qiguan::xiangqi
