#include "games/xiangqi/network/network.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "games/xiangqi/network/activities.h"

namespace qiguan::xiangqi {
namespace {

constexpr int largest_evaluation = 6000;
constexpr int product_shift = 9;  // from unit_one squared to byte_one
constexpr int weight_shift = 7;
constexpr int sum_per_logit = (byte_one + 1) * weight_one / (policy_gain * logit_one);
static_assert(unit_one * unit_one >> product_shift == byte_one && weight_one == 1 << weight_shift);

template <class Cpu>
using Shorts = search::Vector<std::int16_t, Cpu>;

// How many registers so many 16-bit numbers fill.
template <class Cpu>
constexpr int vectors_in(int shorts) {
    return shorts * static_cast<int>(sizeof(std::int16_t)) / Cpu::vector_bytes;
}

template <class Cpu, std::size_t Count>
const Shorts<Cpu>* vectors_of(const std::array<std::int16_t, Count>& numbers) {
    return reinterpret_cast<const Shorts<Cpu>*>(numbers.data());
}

template <class Cpu, std::size_t Count>
Shorts<Cpu>* vectors_of(std::array<std::int16_t, Count>& numbers) {
    return reinterpret_cast<Shorts<Cpu>*>(numbers.data());
}

// Two bytes in each number: the input of a dense layer.
template <std::size_t Count>
using BytePairs = std::array<std::int16_t, Count>;

// Adds the activities to a view's accumulator, and puts the products of its halves in one byte of each pair.
template <class Cpu, bool IsHighByte>
void activate(const Weights& weights, const Weights::Units& accumulator, const Activities& activities,
              const FeatureRows& rows, BytePairs<unit_count / 2>& products) {
    using Unsigned = search::Vector<std::uint16_t, Cpu>;
    constexpr int active = vectors_in<Cpu>(activity_units);
    constexpr int half = vectors_in<Cpu>(unit_count / 2);
    const Shorts<Cpu>* units = vectors_of<Cpu>(accumulator);

    Shorts<Cpu> first[active];
#pragma GCC unroll 16
    for (int at = 0; at < active; ++at) first[at] = units[at];
    for (const int activity : activities) {
        const Shorts<Cpu>* row = vectors_of<Cpu>(weights.activities[rows.of_activity(activity)]);
#pragma GCC unroll 16
        for (int at = 0; at < active; ++at) first[at] += row[at];
    }

    Shorts<Cpu> ceiling = Shorts<Cpu>{} + unit_one;
    asm("" : "+m"(ceiling));  // against a known constant, GCC compares and blends instead of taking a minimum
#pragma GCC unroll 32
    for (int at = 0; at < half; ++at) {
        Shorts<Cpu> left = at < active ? first[at % active] : units[at];
        Shorts<Cpu> right = units[half + at];
        left = left > 0 ? left : 0;
        left = left < ceiling ? left : ceiling;
        right = right > 0 ? right : 0;
        right = right < ceiling ? right : ceiling;
        const Unsigned product =
            (Unsigned(left) * Unsigned(right) + (1 << product_shift) / 2) >> product_shift;
        Shorts<Cpu>& pairs = vectors_of<Cpu>(products)[at];
        pairs = IsHighByte ? pairs | Shorts<Cpu>(product << 8) : Shorts<Cpu>(product);
    }
}

using Hidden = std::array<std::int32_t, hidden_count>;

template <class Cpu, int Inputs>
Hidden apply(const DenseLayer<Inputs>& layer, const BytePairs<Inputs / 2>& inputs) {
    using Sums = search::Vector<std::int32_t, Cpu>;
    constexpr int vectors = sizeof(Hidden) / Cpu::vector_bytes;
    constexpr int chains = 4 / vectors;  // separate sums, so that no addition waits for the last
    Sums sums[chains][vectors]{};
#pragma GCC unroll 8
    for (std::size_t group = 0; group < layer.weights.size(); group += chains)
#pragma GCC unroll 4
        for (int chain = 0; chain < chains; ++chain) {
            std::int32_t four_bytes = 0;
            std::memcpy(&four_bytes, &inputs[2 * (group + chain)], sizeof four_bytes);
#pragma GCC unroll 4
            for (int at = 0; at < vectors; ++at)
                Cpu::add_quad_products(sums[chain][at], Sums{} + four_bytes,
                                       reinterpret_cast<const Sums*>(&layer.weights[group + chain])[at]);
        }
    for (int chain = 1; chain < chains; ++chain)
        for (int at = 0; at < vectors; ++at) sums[0][at] += sums[chain][at];
    Hidden outputs;
    std::memcpy(&outputs, &sums[0], sizeof outputs);
    for (int unit = 0; unit < hidden_count; ++unit) outputs[unit] += layer.biases[unit];
    return outputs;
}

template <class Cpu>
int dot(const BytePairs<unit_count / 2>& products, const ProductWeights& row) {
    using Sums = search::Vector<std::int32_t, Cpu>;
    Sums sums{};
#pragma GCC unroll 16
    for (int at = 0; at < unit_count / Cpu::vector_bytes; ++at)
        Cpu::add_quad_products(sums, reinterpret_cast<const Sums*>(products.data())[at],
                               reinterpret_cast<const Sums*>(row.data())[at]);
    return search::sum_of_lanes(sums);
}

// From a layer's sum to the scale of its inputs, rounded.
constexpr int rescaled(int sum) {
    return (sum + weight_one / 2) >> weight_shift;
}

template <class Cpu>
int apply_head(const Head& head, const BytePairs<unit_count / 2>& products) {
    const Hidden first = apply<Cpu>(head.first, products);
    BytePairs<hidden_count> activated;
    for (int unit = 0; unit < hidden_count; ++unit) {
        const int value = std::min(std::max(rescaled(first[unit]), -byte_one), byte_one);
        activated[unit] = static_cast<std::int16_t>(std::max(value, 0) | rescaled(value * value) << 8);
    }
    const Hidden second = apply<Cpu>(head.second, activated);
    int sum = first[0];
    for (int unit = 0; unit < hidden_count; ++unit)
        sum += std::min(std::max(rescaled(second[unit]), 0), byte_one) * head.output[unit];
    return sum;
}

}  // namespace

Evaluator::Evaluator(const Network& network, const Position& position) : network_(network) {
    for (const Color side : both_colors) {
        plies_[0].views[side] = View(side, position.general_of(side));
        search::dispatch(network_.simd, [&]<class Cpu>(Cpu) { refresh<Cpu>(position, side); });
    }
}

// There is no bias, since the weights of the general's placement serve as one.
template <class Cpu>
void Evaluator::refresh(const Position& position, Color side) {
    constexpr int at_once = 8;  // sums that stay in registers
    const FeatureRows rows(plies_[ply_].views[side], tables_);
    search::FixedList<const Shorts<Cpu>*, 32> present;
    for_each_square(position.pieces(), [&](Square square) {
        const int row = rows.of_placement(tables_.placement_of(position.at(square), square));
        present.push_back(vectors_of<Cpu>(network_.weights.placements[row]));
    });
    for (int first = 0; first < vectors_in<Cpu>(unit_count); first += at_once) {
        Shorts<Cpu> sums[at_once]{};
        for (const Shorts<Cpu>* row : present)
#pragma GCC unroll 8
            for (int at = 0; at < at_once; ++at) sums[at] += row[first + at];
#pragma GCC unroll 8
        for (int at = 0; at < at_once; ++at) vectors_of<Cpu>(units_at(ply_, side))[first + at] = sums[at];
    }
    plies_[ply_].is_current[side] = true;
}

template <class Cpu>
void Evaluator::catch_up(const Position& position, Color side) {
    const View view = plies_[ply_].views[side];
    int ply = ply_;
    while (!plies_[ply].is_current[side])
        if (plies_[--ply].views[side] != view) return refresh<Cpu>(position, side);

    constexpr int vectors = vectors_in<Cpu>(unit_count);
    const FeatureRows rows(view, tables_);
    const auto row = [&](int placement) {
        return vectors_of<Cpu>(network_.weights.placements[rows.of_placement(placement)]);
    };
    for (; ply < ply_; ++ply) {
        Ply& next = plies_[ply + 1];
        const Shorts<Cpu>* from = vectors_of<Cpu>(units_at(ply, side));
        const Shorts<Cpu>* added = row(next.added);
        const Shorts<Cpu>* removed = row(next.removed);
        const Shorts<Cpu>* captured = next.captured == no_placement ? nullptr : row(next.captured);
        Shorts<Cpu>* to = vectors_of<Cpu>(units_at(ply + 1, side));
        if (captured == nullptr)
#pragma GCC unroll 16
            for (int at = 0; at < vectors; ++at) to[at] = from[at] + added[at] - removed[at];
        else
#pragma GCC unroll 16
            for (int at = 0; at < vectors; ++at) to[at] = from[at] + added[at] - removed[at] - captured[at];
        next.is_current[side] = true;
    }
}

template <class Cpu>
const Evaluator::Products& Evaluator::products_of(const Position& position) {
    Products& products = products_[ply_];
    if (products.key == position.key()) return products;
    products.key = position.key();
    for (const Color side : both_colors) catch_up<Cpu>(position, side);
    const Activities activities = activities_of(position, products.covers, network_.simd);
    const Color mover = position.turn();
    const PerColor<View>& views = plies_[ply_].views;
    activate<Cpu, false>(network_.weights, units_at(ply_, mover), activities,
                         FeatureRows(views[mover], tables_), products.pairs);
    activate<Cpu, true>(network_.weights, units_at(ply_, other(mover)), activities,
                        FeatureRows(views[other(mover)], tables_), products.pairs);
    return products;
}

int Evaluator::evaluate(const Position& position) {
    const std::int64_t sum = search::dispatch<search::Avx512>(network_.simd, [&]<class Cpu>(Cpu) {
        return apply_head<Cpu>(network_.weights.heads[output_bucket(position)],
                               products_of<Cpu>(position).pairs);
    });
    const auto score = static_cast<int>(sum * score_one / (byte_one * weight_one));
    return std::clamp(score, -largest_evaluation, largest_evaluation);
}

Evaluator::Logits Evaluator::rate(const Position& position, const MoveList& quiet_moves) {
    const FeatureRows rows(plies_[ply_].views[position.turn()], tables_);
    const Policy& policy = network_.weights.policy;
    Logits logits;
    search::dispatch<search::Avx512>(network_.simd, [&]<class Cpu>(Cpu) {
        const Products& products = products_of<Cpu>(position);
        const MoveTraits traits(position, products.covers);
        const auto weighted = [&](const Policy::Rows& table, Chessman piece, Square square) {
            return dot<Cpu>(products.pairs,
                            table[rows.of_own_placement(tables_.placement_of(piece, square))]);
        };
        int departure = 0;
        for (std::size_t index = 0; index < quiet_moves.size(); ++index) {
            const Move move = quiet_moves[index];
            const Chessman piece = position.at(move.from);
            if (index == 0 || move.from != quiet_moves[index - 1].from)
                departure = weighted(policy.departures, piece, move.from);
            const int sum = departure + weighted(policy.arrivals, piece, move.to) +
                            policy.biases[traits.kind_of(piece.role, move)];
            logits[index] = sum / sum_per_logit;
        }
    });
    return logits;
}

}  // namespace qiguan::xiangqi
