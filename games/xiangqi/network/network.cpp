#include "games/xiangqi/network/network.h"

#include <cstddef>
#include <span>

namespace qiguan::xiangqi {
namespace {

constexpr int largest_evaluation = 6000;

void copy_into_view(std::span<Group> groups, int view, std::span<const std::int16_t> units) {
    for (std::size_t group = 0; group < groups.size(); ++group)
        std::ranges::copy(units.subspan(group * group_size, group_size),
                          &groups[group].lanes[view * group_size]);
}

template <class Cpu>
using Shorts = search::Vector<std::int16_t, Cpu>;
template <class Cpu>
constexpr int vectors_per_group = sizeof(Group) / Cpu::vector_bytes;

template <class Cpu>
const Shorts<Cpu>* vectors_of(const Group* groups) {
    return reinterpret_cast<const Shorts<Cpu>*>(groups);
}

// Adds the activities to the first group, and applies the activation and the output layer.
template <class Cpu>
std::int32_t output(const Network& network, const Row& accumulator, const Activities& activities,
                    const Row& weights) {
    constexpr int vectors = vectors_per_group<Cpu>;
    Shorts<Cpu> first[vectors];
#pragma GCC unroll 16
    for (int at = 0; at < vectors; ++at) first[at] = vectors_of<Cpu>(accumulator.data())[at];
    for (const std::uint8_t activity : activities)
#pragma GCC unroll 16
        for (int at = 0; at < vectors; ++at) first[at] += vectors_of<Cpu>(&network.activities[activity])[at];

    Shorts<Cpu> ceiling = Shorts<Cpu>{} + unit_one;
    asm("" : "+m"(ceiling));  // against a known constant, GCC compares and blends instead of taking a minimum
    search::Vector<std::uint32_t, Cpu> sums{};
#pragma GCC unroll 48
    for (int at = 0; at < group_count * vectors; ++at) {
        Shorts<Cpu> units = at < vectors ? first[at] : vectors_of<Cpu>(accumulator.data())[at];
        units = units > 0 ? units : 0;
        units = units < ceiling ? units : ceiling;
        // A unit times its weight fits 16 bits, so multiplying by the unit again squares it.
        Cpu::add_pair_products(sums, units * vectors_of<Cpu>(weights.data())[at], units);
    }
    return static_cast<std::int32_t>(search::sum_of_lanes(sums));
}

}  // namespace

Network::Network(const Weights& weights, search::Simd level) : simd(level) {
    for (int view = 0; view < view_count; ++view) {
        for (int placement = 0; placement < placement_count; ++placement)
            copy_into_view(placements[placement], view,
                           weights.placements[placement_in_view(placement, view)]);
        for (int activity = 0; activity < activity_count; ++activity)
            copy_into_view({&activities[activity], 1}, view,
                           weights.activities[activity_in_view(activity, view)]);
        copy_into_view(biases, view, weights.biases);
        for (int bucket = 0; bucket < bucket_count; ++bucket)
            for (const Color mover : both_colors)
                copy_into_view(outputs[bucket][mover], view,
                               weights.outputs[bucket][viewer_of(view) == mover ? 0 : 1]);
    }
    std::copy_n(weights.tempo.begin(), bucket_count, tempo.begin());
}

template <class Cpu>
void Evaluator::update(Row& to, const Row& from, const Change& change) const {
    const auto row = [&](int placement) { return vectors_of<Cpu>(network_.placements[placement].data()); };
    const Shorts<Cpu>*added = row(change.added), *removed = row(change.removed),
          *captured = row(change.captured);
#pragma GCC unroll 8
    for (int at = 0; at < group_count * vectors_per_group<Cpu>; ++at)
        reinterpret_cast<Shorts<Cpu>*>(&to)[at] =
            vectors_of<Cpu>(from.data())[at] + added[at] - removed[at] - captured[at];
}

Evaluator::Evaluator(const Network& network, const Position& position) : network_(network) {
    accumulators_[0] = network.biases;
    for (const Square square : Squares(position.pieces()))
        update<search::Portable>(accumulators_[0], accumulators_[0],
                                 {placement_of(position.at(square), square)});
}

int Evaluator::evaluate(const Position& position) {
    const int bucket = output_bucket(position);
    const Activities activities = activities_of(position);
    const std::int64_t sum = search::dispatch(network_.simd, [&]<class Cpu>(Cpu) {
        for (; valid_ply_ < ply_; ++valid_ply_)
            update<Cpu>(accumulators_[valid_ply_ + 1], accumulators_[valid_ply_], changes_[valid_ply_ + 1]);
        return output<Cpu>(network_, accumulators_[ply_], activities,
                           network_.outputs[bucket][position.turn()]);
    });
    const auto score = static_cast<int>(sum * score_one / (unit_one * unit_one * output_one));
    return std::clamp(score + network_.tempo[bucket], -largest_evaluation, largest_evaluation);
}

}  // namespace qiguan::xiangqi
