#include "games/junqi/common/engine/material.h"

#include <algorithm>

namespace qiguan::junqi {
namespace {

constexpr float soldier_base = 2.0F;
constexpr float unbeatable_soldier = 40;
constexpr float threat_linear = 0.3F;
constexpr float threat_square = 0.05F;
constexpr float engineer_extra = 2;
constexpr float bomb_base = 3;
constexpr float bomb_share = 0.4F;
// A mine is worth more, the fewer engineers are left to dig it.
constexpr float mine_base = 2;
constexpr float undiggable_mine = 8;
// The lead is the difference of the armies over their sum, scaled to be the plain difference at the start.
constexpr float lead_damping = 100;
constexpr float starting_worth = 480;

struct Soldiers {
    float total = 0;
    float strongest = 0;
};

Soldiers soldiers_worth(const ByKind<float>& own, const ByKind<float>& enemy) {
    Soldiers worth;
    float stronger = 0;
    float unseen = 1;
    for (int kind = marshal; kind <= engineer; ++kind) {
        const float threats = stronger + enemy[kind] / 2;
        const float value =
            soldier_base + unbeatable_soldier / (1 + threats * (threat_linear + threats * threat_square));
        const float share = std::min(own[kind], unseen);
        worth.total += own[kind] * value;
        worth.strongest += share * value;
        unseen -= share;
        stronger += enemy[kind];
    }
    return worth;
}

}  // namespace

float material_lead(const PieceCounts& counts, Army army) {
    const ByArmy<Soldiers> soldiers{soldiers_worth(counts[red], counts[blue]),
                                    soldiers_worth(counts[blue], counts[red])};
    const auto worth = [&](Army side) {
        const Army enemy = enemy_of(side);
        return soldiers[side].total + counts[side][engineer] * engineer_extra +
               counts[side][bomb] * (bomb_base + bomb_share * soldiers[enemy].strongest) +
               counts[side][mine] * (mine_base + undiggable_mine / (1 + counts[enemy][engineer]));
    };
    const float ours = worth(army);
    const float theirs = worth(enemy_of(army));
    return (ours - theirs) * (starting_worth + lead_damping) / (ours + theirs + lead_damping);
}

Values marginal_values(const PieceCounts& counts) {
    Values values{};
    for (const Army army : both_armies) {
        for (const Kind kind : all_kinds) {
            PieceCounts with = counts;
            with[army][kind] = std::max(counts[army][kind], 1.0F);
            PieceCounts without = with;
            --without[army][kind];
            values[army][kind] = material_lead(with, army) - material_lead(without, army);
        }
    }
    return values;
}

}  // namespace qiguan::junqi
