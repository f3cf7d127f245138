#include "games/xiangqi/network/network.h"

namespace qiguan::xiangqi {
namespace {

constexpr int largest_evaluation = 6000;

void spread(std::span<Group> groups, int view, std::span<const std::int16_t> units) {
    for (std::size_t group = 0; group < groups.size(); ++group)
        std::ranges::copy(units.subspan(group * group_size, group_size),
                          &groups[group].lanes[view * group_size]);
}

}  // namespace

Network::Network(const Weights& weights, search::Simd simd) : kernels(kernels_for(simd)) {
    for (int view = 0; view < view_count; ++view) {
        for (int placement = 0; placement < placement_count; ++placement)
            spread(placements[placement], view, weights.placements[placement_in_view(placement, view)]);
        for (int activity = 0; activity < activity_count; ++activity)
            spread({&activities[activity], 1}, view, weights.activities[activity_in_view(activity, view)]);
        spread(biases, view, weights.biases);
        for (int stage = 0; stage < stage_count; ++stage)
            for (const Color mover : both_colors)
                spread(outputs[stage][mover], view, weights.outputs[stage][viewer_of(view) == mover ? 0 : 1]);
    }
    std::copy_n(weights.tempo.begin(), stage_count, tempo.begin());
}

Evaluator::Evaluator(const Network& network, const Position& position) : network_(network) {
    const Row& nothing = network.placements.back();
    units_[0] = network.biases;
    for (const Square square : Squares(position.pieces()))
        network.kernels.update(units_[0], units_[0],
                               network.placements[placement_of(position.at(square), square)], nothing,
                               nothing);
}

int Evaluator::evaluate(const Position& position) {
    for (; known_ < height_; ++known_) {
        const auto [added, left, taken] = changes_[known_ + 1];
        network_.kernels.update(units_[known_ + 1], units_[known_], network_.placements[added],
                                network_.placements[left], network_.placements[taken]);
    }
    const int stage = stage_of(position);
    const Activities activities = activities_of(position);
    const std::int64_t sum = network_.kernels.output(units_[height_], network_.activities.data(), activities,
                                                     network_.outputs[stage][position.turn()]);
    const auto score = static_cast<int>(sum * score_one / (unit_one * unit_one * output_one));
    return std::clamp(score + network_.tempo[stage], -largest_evaluation, largest_evaluation);
}

}  // namespace qiguan::xiangqi
