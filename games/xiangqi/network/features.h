// The network's inputs. A "placement" is a piece on a point; a move changes at most three of them. An
// "activity" describes a chariot, horse or cannon: its mobility, its alignment with the enemy general, a
// point of the enemy palace that it covers, or a piece that it attacks or defends. Activities are recomputed
// for every evaluation, but spare the network from learning blocked legs and screens.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "games/xiangqi/rules/position.h"
#include "search/fixed_list.h"

namespace qiguan::xiangqi {

// Only the points that a piece can reach are numbered.
inline constexpr int placements_a_side = 9 + 5 + 7 + 3 * square_count + 55;
inline constexpr int placement_count = 2 * placements_a_side;

// The numbering of one side's activities. Each range is indexed first by horse, chariot and cannon.
inline constexpr int mobilities = 18;  // a horse uses half of them on each side of the river
inline constexpr int screen_counts = 4;
inline constexpr int palace_points = 9;
inline constexpr int first_alignment = 3 * mobilities;  // no horse; by file or rank, and pieces between
inline constexpr int first_palace_point = first_alignment + 2 * 2 * screen_counts;
inline constexpr int first_contact =
    first_palace_point + 3 * palace_points;  // by the other piece's placement
inline constexpr int activities_a_side = first_contact + 3 * placement_count;
inline constexpr int activity_count = 2 * activities_a_side;

// A chariot or cannon has at most 11 activities, and a horse 9.
using Activities = search::FixedList<std::uint16_t, 128>;
Activities activities_of(const Position& position);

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
