#include "games/xiangqi/train/learner.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <type_traits>
#include <utility>

#include "games/xiangqi/network/activities.h"
#include "games/xiangqi/rules/movegen.h"
#include "games/xiangqi/train/groupings.h"
#include "train/fit.h"

namespace qiguan::xiangqi::train {
namespace {

using qiguan::train::add_to;
using qiguan::train::flat;

constexpr float common_decay = 0.05F;
constexpr float own_decay = 0.4F;  // for the part of an input's weights that is not shared
constexpr float own_policy_decay = 1;
// How far the policy's loss may pull the units away from what the score needs. Adam ignores that scale in the
// policy's own weights, which learn faster than the rest.
constexpr float policy_weight = 0.002F;
constexpr float policy_rate = 5;
constexpr float kind_rate = 20;
// Keeps a gradient where the sigmoid is flat, to tell won from clearly won.
constexpr float least_slope = 0.03F;
constexpr float largest_weight = (weight_one - 1.0F) / weight_one;
constexpr int half = unit_count / 2;

float sigmoid(float output) {
    return 1 / (1 + std::exp(-output));
}

float clipped(float value, float least = 0) {
    return std::min(std::max(value, least), 1.0F);
}

bool is_unclipped(float value) {
    return value > 0 && value < 1;
}

template <std::size_t Count>
float dot(const std::array<float, Count>& left, const std::array<float, Count>& right) {
    return std::inner_product(left.begin(), left.end(), right.begin(), 0.0F);
}

// sums += matrix * inputs, four rows at a time, so that no addition waits for the last.
template <std::size_t Inputs>
void add_products(std::array<float, hidden_count>& sums,
                  const std::array<std::array<float, Inputs>, hidden_count>& matrix,
                  const std::array<float, Inputs>& inputs) {
    constexpr int rows = 4;
    for (int first = 0; first < hidden_count; first += rows) {
        std::array<float, rows> some{};
        for (std::size_t input = 0; input < Inputs; ++input)
#pragma GCC unroll 4
            for (int row = 0; row < rows; ++row) some[row] += matrix[first + row][input] * inputs[input];
        for (int row = 0; row < rows; ++row) sums[first + row] += some[row];
    }
}

// The units are summed in slices that fit the registers.
constexpr int slice = 64;
static_assert(unit_count % slice == 0 && activity_units % slice == 0);

template <class Row>
auto& slice_of(Row& row, int first) {
    using Slice = std::array<float, slice>;
    return *reinterpret_cast<std::conditional_t<std::is_const_v<Row>, const Slice, Slice>*>(&row[first]);
}

}  // namespace

// What the backward pass needs of the forward one. Views are the mover's, and then the other side's.
struct alignas(64) Learner::Pass {
    std::array<Floats<unit_count>, 2> units;  // clipped
    Floats<unit_count> products;
    Floats<hidden_count> first;  // not clipped
    Floats<2 * hidden_count> activated;
    Floats<hidden_count> second;
    std::array<View, 2> views;
    Position position;
    std::span<const std::uint16_t> placements;
    Covers covers;
    Activities activities;
    int bucket;

    // A quiet move's rows in the policy, and its logit.
    struct RatedMove {
        Move move;
        int departure;
        int arrival;
        int kind;
        float logit;
    };
    search::FixedList<RatedMove, most_moves> moves;
};

template <class Self, class Whole, class Visit>
void Learner::pair_weights(Self& learner, Whole& whole, const Visit& visit) {
    const auto pair_rows = [&](auto& rows, auto& integers) {
        for (std::size_t row = 0; row < integers.size(); ++row)
            for (std::size_t unit = 0; unit < integers[row].size(); ++unit)
                visit(rows[static_cast<int>(row)][unit], integers[row][unit], unit_one);
    };
    // The engine alternates between the two halves of a layer's inputs.
    const auto pair_layers = [&](auto& layer, auto& integers) {
        const std::size_t inputs = layer.weights[0].size();
        for (int unit = 0; unit < hidden_count; ++unit) {
            for (std::size_t input = 0; input < inputs; ++input)
                visit(layer.weights[unit][input % 2 * inputs / 2 + input / 2],
                      integers.weights[input / integers.quad][unit][input % integers.quad], weight_one);
            visit(layer.biases[unit], integers.biases[unit], byte_one * weight_one);
        }
    };
    pair_rows(learner.placements_, whole.placements);
    pair_rows(learner.activities_, whole.activities);
    const auto pair_policy = [&](auto& rows, auto& integers) {
        for (int row = 0; row < placements_a_side; ++row)
            for (int input = 0; input < unit_count; ++input)
                visit(rows[row][input % 2 * half + input / 2], integers[row][input], weight_one);
    };
    pair_policy(learner.departures_, whole.policy.departures);
    pair_policy(learner.arrivals_, whole.policy.arrivals);
    for (int kind = 0; kind < MoveTraits::kinds; ++kind)
        visit(learner.kind_biases_[kind], whole.policy.biases[kind], byte_one * weight_one);
    for (int bucket = 0; bucket < output_buckets; ++bucket) {
        FloatHead& head = (*learner.heads_)[bucket];
        pair_layers(head.first, whole.heads[bucket].first);
        pair_layers(head.second, whole.heads[bucket].second);
        for (int unit = 0; unit < hidden_count; ++unit)
            visit(head.output[unit], whole.heads[bucket].output[unit], weight_one);
    }
}

Learner::Learner()
    : placements_(View::king_buckets * placement_count, placement_groupings()),
      activities_(activity_count, activity_groupings()),
      departures_(placements_a_side, policy_groupings()),
      arrivals_(placements_a_side, policy_groupings()) {}

Learner::Learner(Random& random) : Learner() {
    constexpr float unit_bias = 0.3F;
    constexpr float second_bias = 0.3F;
    constexpr float first_logit = -3.5F;  // one move in 34 is the best
    const auto spread = [&](auto& numbers, double width) {
        for (float& number : numbers) number = static_cast<float>(width * (random.fraction() - 0.5));
    };
    for (int placement = 0; placement < placement_count; ++placement) {
        spread(placements_[placement], 0.1);
        if (feature_tables().placements[placement].piece == Chessman{general, red})
            for (float& weight : placements_[placement]) weight += unit_bias;
        for (int bucket = 1; bucket < View::king_buckets; ++bucket)
            placements_[bucket * placement_count + placement] = placements_[placement];
    }
    placements_.factorise();

    FloatHead& head = heads_->front();
    for (auto& weights : head.first.weights) spread(weights, 0.4);
    for (auto& weights : head.second.weights) spread(weights, 0.6);
    head.second.biases.fill(second_bias);
    spread(head.output, 1);
    heads_->fill(head);
    kind_biases_.fill(first_logit / policy_gain);
}

Learner::Learner(const Weights& weights) : Learner() {
    pair_weights(*this, weights,
                 [](float& number, auto integer, float one) { number = static_cast<float>(integer) / one; });
    placements_.factorise();
    activities_.factorise();
    departures_.factorise();
    arrivals_.factorise();
}

std::unique_ptr<Weights> Learner::quantised() const {
    auto whole = std::make_unique<Weights>();
    pair_weights(*this, *whole, []<class Integer>(float number, Integer& integer, float one) {
        using Limits = std::numeric_limits<Integer>;
        integer =
            static_cast<Integer>(std::clamp<long>(std::lround(number * one), Limits::min(), Limits::max()));
    });
    return whole;
}

// In a mirror only a view whose general is in the centre changes, since the others undo the mirroring.
void Learner::activate(const Sample& sample, bool in_mirror, Pass& pass) const {
    pass.position = sample.position();
    pass.placements = std::span(sample.placements).first(sample.piece_count);
    pass.activities = activities_of(pass.position, pass.covers);
    pass.bucket = output_bucket(pass.position);
    for (int number = 0; number < 2; ++number) {
        const Color side = number == 0 ? sample.mover : other(sample.mover);
        const Square square = pass.position.general_of(side);
        pass.views[number] = View(side, square);
        if (in_mirror && mirrored(square) == square) pass.views[number].is_mirrored = true;
        const FeatureRows rows(pass.views[number]);
        Floats<unit_count>& units = pass.units[number];
        for (int first = 0; first < unit_count; first += slice) {
            Floats<slice> sums{};
            for (const int placement : pass.placements)
                add_to(sums, slice_of(placements_[rows.of_placement(placement)], first));
            if (first < activity_units)
                for (const int activity : pass.activities)
                    add_to(sums, slice_of(activities_[rows.of_activity(activity)], first));
            for (int unit = 0; unit < slice; ++unit) units[first + unit] = clipped(sums[unit]);
        }
        for (int unit = 0; unit < half; ++unit)
            pass.products[number * half + unit] = units[unit] * units[half + unit];
    }
}

float Learner::judge(Pass& pass) const {
    const FloatHead& head = (*heads_)[pass.bucket];
    pass.first = head.first.biases;
    add_products(pass.first, head.first.weights, pass.products);
    for (int unit = 0; unit < hidden_count; ++unit) {
        const float value = clipped(pass.first[unit], -1);
        pass.activated[unit] = std::max(value, 0.0F);
        pass.activated[hidden_count + unit] = value * value * byte_one / weight_one;
    }
    pass.second = head.second.biases;
    add_products(pass.second, head.second.weights, pass.activated);
    for (float& value : pass.second) value = clipped(value);
    return pass.first[0] + dot(head.output, pass.second);
}

void Learner::rate_moves(Pass& pass) const {
    const Position& position = pass.position;
    const MoveTraits traits(position, pass.covers);
    const FeatureRows rows(pass.views[0]);
    pass.moves.clear();
    float leaving = 0;
    for (const Move move : legal_moves(position, whole_board & ~position.pieces())) {
        const Chessman piece = position.at(move.from);
        const int departure = rows.of_own_placement(feature_tables().placement_of(piece, move.from));
        const int arrival = rows.of_own_placement(feature_tables().placement_of(piece, move.to));
        const int kind = traits.kind_of(piece.role, move);
        if (pass.moves.empty() || pass.moves.back().departure != departure)
            leaving = dot(departures_[departure], pass.products);
        const float sum = leaving + dot(arrivals_[arrival], pass.products) + kind_biases_[kind];
        pass.moves.push_back({move, departure, arrival, kind, policy_gain * sum});
    }
}

// Each move is judged by itself, by cross-entropy, so that the search need not normalise the logits.
void Learner::back_through_policy(const Pass& pass, Move best, Floats<unit_count>& product_slopes) {
    const auto through = [&](FactoredRows<unit_count>& rows, int row, float slope) {
        add_to(rows.slope(row), pass.products, slope);
        add_to(product_slopes, rows[row], slope);
    };
    float leaving = 0;
    for (const Pass::RatedMove* rated = pass.moves.begin(); rated != pass.moves.end(); ++rated) {
        const float slope =
            policy_weight * policy_gain * (sigmoid(rated->logit) - (rated->move == best ? 1 : 0));
        kind_slopes_[rated->kind] += slope;
        through(arrivals_, rated->arrival, slope);
        leaving += slope;
        if (rated + 1 == pass.moves.end() || rated[1].departure != rated->departure)
            through(departures_, rated->departure, std::exchange(leaving, 0));
    }
}

void Learner::back_through_head(const Pass& pass, float slope, Floats<unit_count>& product_slopes) {
    const FloatHead& head = (*heads_)[pass.bucket];
    FloatHead& slopes = (*head_slopes_)[pass.bucket];
    // Returns the slopes of a layer's inputs.
    const auto through = []<std::size_t Inputs>(const Dense<Inputs>& layer, Dense<Inputs>& layer_slopes,
                                                const Floats<Inputs>& inputs,
                                                const Floats<hidden_count>& output_slopes) {
        alignas(64) Floats<Inputs> input_slopes{};
        add_to(layer_slopes.biases, output_slopes);
        for (int unit = 0; unit < hidden_count; ++unit) {
            add_to(layer_slopes.weights[unit], inputs, output_slopes[unit]);
            add_to(input_slopes, layer.weights[unit], output_slopes[unit]);
        }
        return input_slopes;
    };

    add_to(slopes.output, pass.second, slope);
    Floats<hidden_count> hidden;
    for (int unit = 0; unit < hidden_count; ++unit)
        hidden[unit] = is_unclipped(pass.second[unit]) ? slope * head.output[unit] : 0;
    const auto activated = through(head.second, slopes.second, pass.activated, hidden);
    for (int unit = 0; unit < hidden_count; ++unit) {
        const float value = pass.first[unit];
        hidden[unit] = (is_unclipped(value) ? activated[unit] : 0) +
                       (std::abs(value) < 1 ? 2 * value * activated[hidden_count + unit] : 0);
    }
    hidden[0] += slope;
    add_to(product_slopes, through(head.first, slopes.first, pass.products, hidden));
}

void Learner::back_through_units(const Pass& pass, const Floats<unit_count>& product_slopes) {
    for (int number = 0; number < 2; ++number) {
        const Floats<unit_count>& units = pass.units[number];
        alignas(64) Floats<unit_count> unit_slopes;
        for (int unit = 0; unit < half; ++unit) {
            const float product = product_slopes[number * half + unit];
            unit_slopes[unit] = is_unclipped(units[unit]) ? product * units[half + unit] : 0;
            unit_slopes[half + unit] = is_unclipped(units[half + unit]) ? product * units[unit] : 0;
        }
        const FeatureRows rows(pass.views[number]);
        for (int first = 0; first < unit_count; first += slice) {
            const Floats<slice> part = slice_of(unit_slopes, first);
            for (const int placement : pass.placements)
                add_to(slice_of(placements_.slope(rows.of_placement(placement)), first), part);
            if (first < activity_units)
                for (const int activity : pass.activities)
                    add_to(slice_of(activities_.slope(rows.of_activity(activity)), first), part);
        }
    }
}

double Learner::error(std::span<const Sample> samples) const {
    double sum = 0;
    Pass pass;
    for (const Sample& sample : samples) {
        activate(sample, false, pass);
        sum += std::pow(sigmoid(judge(pass)) - sample.expectation, 2);
    }
    return sum / static_cast<double>(samples.size());
}

void Learner::learn(std::span<const Sample> batch, float rate) {
    Pass pass;
    for (const Sample& sample : batch) {
        activate(sample, mirrors_.below(2) == 0, pass);
        alignas(64) Floats<unit_count> product_slopes{};
        const float guess = sigmoid(judge(pass));
        back_through_head(pass, (guess - sample.expectation) * (guess * (1 - guess) + least_slope),
                          product_slopes);
        if (sample.best) {
            rate_moves(pass);
            back_through_policy(pass, sample.best, product_slopes);
        }
        back_through_units(pass, product_slopes);
    }
    descend(rate);
}

void Learner::descend(float rate) {
    placements_.descend(rate, own_decay, common_decay);
    activities_.descend(rate, own_decay, common_decay);
    departures_.descend(rate * policy_rate, own_policy_decay, common_decay);
    arrivals_.descend(rate * policy_rate, own_policy_decay, common_decay);
    kind_adam_.step(kind_biases_, kind_slopes_, rate * kind_rate, 0);
    head_adam_.step(flat(*heads_), flat(*head_slopes_), rate, common_decay);
    for (FloatHead& head : *heads_)
        for (const std::span<float> weights : {flat(head.first.weights), flat(head.second.weights)})
            for (float& weight : weights) weight = std::clamp(weight, -largest_weight, largest_weight);
}

}  // namespace qiguan::xiangqi::train
