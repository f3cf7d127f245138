// The network's inputs. A "placement" is a piece on a point; a move changes at most three of them. An
// "activity" is a fact that the network would need far more games to work out from the placements, such as a
// chariot's mobility or a cannon's screens. Activities are recomputed for every evaluation.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

// Only the points that a piece can reach are numbered.
inline constexpr int placements_a_side = 9 + 5 + 7 + 3 * square_count + 55;
inline constexpr int placement_count = 2 * placements_a_side;

// The numbering of one side's activities. Its force is its numbers of chariots, horses and cannons.
inline constexpr int forces = 3 * 3 * 3;
inline constexpr int guard_sets = 3 * 3;  // the numbers of advisors and elephants
inline constexpr int soldier_counts = 6;
inline constexpr int first_force_against_guards = 0;
inline constexpr int first_force_with_soldiers = first_force_against_guards + forces * guard_sets;
inline constexpr int first_force_against_force = first_force_with_soldiers + forces * soldier_counts;

// Its attack on the enemy's general and small pieces.
inline constexpr int escape_counts = 4;      // the general's free steps
inline constexpr int weak_point_counts = 6;  // in the palace
inline constexpr int crossfire_counts = 4;
inline constexpr int first_safe_checks =
    first_force_against_force + forces * forces;  // by which roles have one
inline constexpr int first_palace_pressure = first_safe_checks + 2 * 2 * 2 * escape_counts;
inline constexpr int first_loose_piece = first_palace_pressure + weak_point_counts * crossfire_counts;

// Each of its horses, chariots and cannons. These ranges are indexed first by role.
inline constexpr int exposures = 6;
inline constexpr int safe_mobilities = 8;
inline constexpr int mobilities = 18;  // a horse uses half of them on each side of the river
inline constexpr int screen_counts = 4;
inline constexpr int palace_side = 3;
inline constexpr int palace_points = palace_side * palace_side;
inline constexpr int first_exposure = first_loose_piece + 2 * static_cast<int>(all_roles.size());
inline constexpr int first_mobility = first_exposure + 3 * exposures * safe_mobilities;
inline constexpr int first_alignment =
    first_mobility + 3 * mobilities;  // no horse; by file or rank, and pieces between
inline constexpr int first_palace_point = first_alignment + 2 * 2 * screen_counts;
inline constexpr int first_contact =
    first_palace_point + 3 * palace_points;  // by the other piece's placement
inline constexpr int activities_a_side = first_contact + 3 * placement_count;
inline constexpr int activity_count = 2 * activities_a_side;

// Each side sees the board as if it were Red, mirrored if its general is right of the centre. Placements have
// their own weights for each of four places of that general: the king buckets.
struct View {
    static constexpr int king_buckets = 4;

    View() = default;
    View(Color viewer, Square general_square);

    Color side = red;
    bool is_mirrored = false;
    std::uint8_t king_bucket = 0;

    bool operator==(const View&) const = default;
};

struct PlacedPiece {
    Chessman piece;
    Square square;
};

struct FeatureTables {
    template <std::size_t Count>
    using InViews = PerColor<std::array<std::array<std::uint16_t, Count>, 2>>;  // by side and mirroring

    FeatureTables() noexcept;

    int placement_of(Chessman piece, Square square) const {
        return placement_numbers[piece.side][piece.role][square];
    }

    std::array<PlacedPiece, placement_count> placements{};
    PerColor<PerRole<std::array<std::uint16_t, square_count>>> placement_numbers{};
    // The activity of a horse, chariot or cannon that attacks a piece on a point, or an empty point of a
    // palace.
    std::array<PerColor<std::array<std::array<std::uint16_t, square_count>, no_role + 1>>, 3> touches{};
    InViews<placement_count> placements_in_views{};
    InViews<activity_count> activities_in_views{};
};

const FeatureTables& feature_tables();

// Turns placements and activities, as Red sees them unmirrored, into rows of the weights for one view.
class FeatureRows {
public:
    explicit FeatureRows(View view, const FeatureTables& tables = feature_tables())
        : placements_(tables.placements_in_views[view.side][view.is_mirrored ? 1 : 0].data()),
          activities_(tables.activities_in_views[view.side][view.is_mirrored ? 1 : 0].data()),
          first_placement_(view.king_bucket * placement_count) {}

    int of_placement(int placement) const { return first_placement_ + placements_[placement]; }
    // For the policy, which has no king buckets, and rows for the viewer's pieces only.
    int of_own_placement(int placement) const { return placements_[placement]; }
    int of_activity(int activity) const { return activities_[activity]; }

private:
    const std::uint16_t* placements_;
    const std::uint16_t* activities_;
    int first_placement_;
};

// The dense layers have a set of weights (an output bucket) for each range of remaining material.
inline constexpr int output_buckets = 4;
int output_bucket(const Position& position);

}  // namespace qiguan::xiangqi
