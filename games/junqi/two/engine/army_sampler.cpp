#include "games/junqi/two/engine/army_sampler.h"

#include <bit>
#include <utility>

namespace qiguan::junqi {
namespace {

constexpr int burn_in_steps = 1000;
constexpr int steps_per_sample = 12;

}  // namespace

ArmySampler::ArmySampler(const Deductions& deductions, std::uint64_t seed)
    : army_(deductions.consistent_army().value()), random_(seed) {
    for (int index = 0; index < army_size; ++index) {
        const HiddenPiece& piece = deductions.hidden_pieces()[index];
        for (const Kind kind : all_kinds)
            weights_[index][kind] =
                piece.may_be(kind) ? prior_weight({deductions.enemy(), kind}, piece.home, piece.has_attacked)
                                   : 0;
        if (!std::has_single_bit(piece.kinds)) uncertain_.push_back(index);
    }
    for (int count = 0; count < burn_in_steps; ++count) step();
}

const KindAssignment& ArmySampler::next() {
    for (int count = 0; count < steps_per_sample; ++count) step();
    return army_;
}

// One Metropolis step: two pieces swap kinds, or three rotate them. Rotations reach armies that no series of
// legal swaps does.
void ArmySampler::step() {
    if (uncertain_.empty()) return;
    const int one = random_.pick(uncertain_);
    const int two = random_.pick(uncertain_);
    const int three = random_.below(3) == 0 ? random_.pick(uncertain_) : two;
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

Beliefs sampled_beliefs(const Position& view, const Deductions& deductions, int samples, std::uint64_t seed) {
    std::array<ByKind<int>, army_size> counts{};
    ArmySampler sampler(deductions, seed);
    for (int sample = 0; sample < samples; ++sample) {
        const KindAssignment& army = sampler.next();
        for (int index = 0; index < army_size; ++index) ++counts[index][army[index]];
    }
    Beliefs belief = known_beliefs(view);
    for (const Square square : Squares{view.pieces(deductions.enemy())})
        for (const Kind kind : all_kinds)
            belief[square][kind] =
                static_cast<float>(counts[deductions.index_at(square)][kind]) / static_cast<float>(samples);
    return belief;
}

}  // namespace qiguan::junqi
