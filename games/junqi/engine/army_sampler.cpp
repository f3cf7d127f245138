#include "games/junqi/engine/army_sampler.h"

#include "games/junqi/rules/formations.h"

namespace qiguan::junqi {
namespace {

constexpr ByKind<float> boldness{0.9F, 0.85F, 0.8F, 0.7F, 0.5F, 0.3F, 0.25F, 0.25F, 0.1F, 0, 0.15F, 0};
constexpr int warming_steps = 1000;
constexpr int steps_per_sample = 12;
// Most players mine the points beside a headquarters.
constexpr float guard_mine_liking = 2;

float weight_of(const Suspect& suspect, Unit unit) {
    if (!suspect.may_be(unit.kind)) return 0;
    float weight = suspect.has_attacked ? boldness[unit.kind] : 1;
    if (suspect.home == no_square) return weight;
    if (unit.kind == mine && (links[suspect.home].neighbours & headquarters) != 0)
        weight *= guard_mine_liking;
    return weight * liking(unit, suspect.home);
}

}  // namespace

float boldness_of(Kind kind) {
    return boldness[kind];
}

ArmySampler::ArmySampler(const Dossier& dossier, std::uint64_t seed)
    : army_(dossier.explanation().value()), random_(seed) {
    for (int index = 0; index < army_size; ++index) {
        const Suspect& suspect = dossier.suspects()[index];
        for (const Kind kind : all_kinds) weights_[index][kind] = weight_of(suspect, {dossier.enemy(), kind});
        if (!std::has_single_bit(suspect.kinds)) doubtful_.push_back(index);
    }
    for (int count = 0; count < warming_steps; ++count) step();
}

const Identities& ArmySampler::next() {
    for (int count = 0; count < steps_per_sample; ++count) step();
    return army_;
}

// Metropolis. Two pieces swap their kinds, or three pass theirs round, which reaches armies that no
// series of possible swaps does.
void ArmySampler::step() {
    if (doubtful_.empty()) return;
    const int one = random_.pick(doubtful_);
    const int two = random_.pick(doubtful_);
    const int three = random_.below(3) == 0 ? random_.pick(doubtful_) : two;
    if (one == two || one == three) return;
    float before = weights_[one][army_[one]] * weights_[two][army_[two]];
    float after = weights_[one][army_[two]] * weights_[three][army_[one]];
    if (three != two) {
        before *= weights_[three][army_[three]];
        after *= weights_[two][army_[three]];
    }
    if (after == 0 || random_.fraction() * before >= after) return;
    std::swap(army_[one], army_[two]);
    std::swap(army_[two], army_[three]);
}

BoardOdds sampled_odds(const Position& view, const Dossier& dossier, int samples, std::uint64_t seed) {
    std::array<ByKind<int>, army_size> counts{};
    ArmySampler sampler(dossier, seed);
    for (int sample = 0; sample < samples; ++sample) {
        const Identities& army = sampler.next();
        for (int index = 0; index < army_size; ++index) ++counts[index][army[index]];
    }
    BoardOdds odds = known_odds(view);
    for (const Square square : Squares{view.pieces(dossier.enemy())})
        for (const Kind kind : all_kinds)
            odds[square][kind] =
                static_cast<float>(counts[dossier.index_at(square)][kind]) / static_cast<float>(samples);
    return odds;
}

}  // namespace qiguan::junqi
