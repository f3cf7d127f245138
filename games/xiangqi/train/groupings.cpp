#include "games/xiangqi/train/groupings.h"

#include "games/xiangqi/network/features.h"

namespace qiguan::xiangqi::train {
namespace {

// These take a placement, in any king bucket.
int same_placement(int row) {
    return row % placement_count;
}

int same_piece(int row) {
    const Chessman piece = feature_tables().placements[same_placement(row)].piece;
    return 2 * piece.role + (piece.side == red ? 0 : 1);
}

int same_piece_and_rank(int row) {
    return same_piece(row) * rank_count + rank_of(feature_tables().placements[same_placement(row)].square);
}

int same_piece_and_file(int row) {
    return same_piece(row) * file_count + file_of(feature_tables().placements[same_placement(row)].square);
}

// Groups a range of activities that has `per_role` for each of the horse, chariot and cannon. `group_of`
// takes a number below `per_role`, and gives one.
Grouping within(int first, int per_role, int (*group_of)(int)) {
    return [=](int row) {
        const int offset = row % activities_a_side - first;
        if (offset < 0 || offset >= 3 * per_role) return row;
        return row - offset % per_role + group_of(offset % per_role);
    };
}

}  // namespace

std::vector<Grouping> placement_groupings() {
    return {same_piece, same_piece_and_rank, same_piece_and_file, same_placement};
}

std::vector<Grouping> activity_groupings() {
    constexpr int exposure_rows = exposures * safe_mobilities;
    return {within(first_exposure, exposure_rows, [](int row) { return row / safe_mobilities; }),
            within(first_exposure, exposure_rows, [](int row) { return row % safe_mobilities; }),
            within(first_contact, placement_count, same_piece),
            within(first_contact, placement_count, same_piece_and_rank)};
}

std::vector<Grouping> policy_groupings() {
    return {same_piece, same_piece_and_rank, same_piece_and_file};
}

}  // namespace qiguan::xiangqi::train
