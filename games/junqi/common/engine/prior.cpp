#include "games/junqi/common/engine/prior.h"

#include "games/junqi/common/rules/formations.h"

namespace qiguan::junqi {
namespace {

constexpr ByKind<float> attack_probabilities{0.9F,  0.85F, 0.8F, 0.7F, 0.5F,  0.3F,
                                             0.25F, 0.25F, 0.1F, 0,    0.15F, 0};
// Most players mine the points beside a headquarters.
constexpr float guard_mine_weight = 2;

}  // namespace

float attack_probability(Kind kind) {
    return attack_probabilities[kind];
}

float prior_weight(Unit unit, Square home, bool has_attacked) {
    float weight = has_attacked ? attack_probabilities[unit.kind] : 1;
    if (home == no_square) return weight;
    if (unit.kind == mine && (adjacency[home].neighbours & headquarters) != 0) weight *= guard_mine_weight;
    return weight * placement_weight(unit, home);
}

}  // namespace qiguan::junqi
