#include "games/junqi/two/network/material.h"

#include <array>
#include <cstddef>

namespace qiguan::junqi {
namespace {

// A soldier drops a role for each of these that the count of stronger enemies exceeds.
constexpr std::array role_limits{0.5F, 1.5F, 2.5F, 4.5F, 7.5F, 10.5F};

}  // namespace

Material::Material(const PieceCounts& counts) : red_lead(material_lead(counts, red)) {
    for (const Army army : both_armies) {
        float stronger = 0;
        std::size_t drops = 0;
        for (const Kind kind : all_kinds) {
            const float equal = counts[enemy_of(army)][kind];
            while (drops < role_limits.size() && stronger > role_limits[drops]) ++drops;
            const bool is_supreme = stronger + equal <= role_limits.front();
            roles[army][kind] = kind >= engineer ? std::size_t{kind} : is_supreme ? 0 : 1 + drops;
            stronger += equal;
        }
    }
}

PieceCounts piece_counts(const Position& position) {
    PieceCounts counts{};
    for (const Army army : both_armies) {
        for (const Kind kind : all_kinds)
            counts[army][kind] = static_cast<float>(position.alive({army, kind}));
        for (const Square square : Squares{position.pieces(army) & headquarters})
            if (const Kind kind = position.kind_at(square); kind != unknown && is_mobile(kind))
                --counts[army][kind];
    }
    return counts;
}

}  // namespace qiguan::junqi
