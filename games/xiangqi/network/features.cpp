#include "games/xiangqi/network/features.h"

#include <algorithm>

namespace qiguan::xiangqi {
namespace {

constexpr int palace_point(Color owner, Square square) {
    return rank_for(owner, square) * palace_side + file_of(square) - (centre_file - 1);
}

// One side's activity, given how the view changes placements.
int own_activity_in_view(int activity, bool is_mirrored,
                         const std::array<std::uint16_t, placement_count>& placements) {
    if (activity >= first_contact) {
        const int placement = (activity - first_contact) % placement_count;
        return activity - placement + placements[placement];
    }
    if (activity < first_palace_point || !is_mirrored) return activity;
    const int file = (activity - first_palace_point) % palace_side;
    return activity - file + (palace_side - 1 - file);
}

}  // namespace

View::View(Color viewer, Square general_square)
    : side(viewer),
      is_mirrored(file_of(general_square) > centre_file),
      king_bucket((file_of(general_square) == centre_file ? 0 : 1) +
                  (rank_for(viewer, general_square) == 0 ? 0 : 2)) {}

FeatureTables::FeatureTables() noexcept {
    std::uint16_t number = 0;
    for (const Color side : both_colors)
        for (const Role role : all_roles)
            for (const Square square : Squares(whole_board))
                if (can_stand({role, side}, square)) {
                    placements[number] = {{role, side}, square};
                    placement_numbers[side][role][square] = number++;
                }

    for (int kind = 0; kind < 3; ++kind) {
        for (int placement = 0; placement < placement_count; ++placement) {
            const auto [piece, square] = placements[placement];
            touches[kind][piece.side][piece.role][square] =
                first_contact + kind * placement_count + placement;
        }
        for (const Color owner : both_colors)
            for (const Square square : Squares(palaces[owner]))
                touches[kind][Chessman{}.side][no_role][square] =
                    first_palace_point + kind * palace_points + palace_point(owner, square);
    }

    for (const Color viewer : both_colors)
        for (const int mirror : {0, 1}) {
            auto& seen = placements_in_views[viewer][mirror];
            for (int placement = 0; placement < placement_count; ++placement) {
                const auto [piece, square] = placements[placement];
                seen[placement] = placement_of(
                    {piece.role, piece.side == viewer ? red : black},
                    square_at(file_of(mirror == 0 ? square : mirrored(square)), rank_for(viewer, square)));
            }
            for (int activity = 0; activity < activity_count; ++activity) {
                const Color owner = activity < activities_a_side ? red : black;
                activities_in_views[viewer][mirror][activity] =
                    (owner == viewer ? 0 : activities_a_side) +
                    own_activity_in_view(activity % activities_a_side, mirror != 0, seen);
            }
        }
}

const FeatureTables& feature_tables() {
    static const FeatureTables tables;
    return tables;
}

int output_bucket(const Position& position) {
    return std::min(count(position.major_pieces()) / 3, output_buckets - 1);
}

}  // namespace qiguan::xiangqi
