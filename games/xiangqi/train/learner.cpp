#include "games/xiangqi/train/learner.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <type_traits>
#include <vector>

#include "train/fit.h"

namespace qiguan::xiangqi::train {
namespace {

using qiguan::train::add_to;
using qiguan::train::flat;

constexpr float common_decay = 0.15F;
constexpr float own_decay = 6;  // for the part of an input's weights that is not shared
// Keeps a gradient where the sigmoid is flat, to tell won from clearly won.
constexpr float least_slope = 0.03F;
constexpr float largest_weight = (weight_one - 1.0F) / weight_one;
constexpr int half = unit_count / 2;

int piece_of(int placement) {
    const Chessman piece = feature_tables().placements[placement].piece;
    return 2 * piece.role + (piece.side == red ? 0 : 1);
}

Square square_of(int placement) {
    return feature_tables().placements[placement].square;
}

std::vector<FactoredRows<unit_count>::Grouping> placement_groupings() {
    return {
        [](int row) { return piece_of(row % placement_count); },
        [](int row) {
            return piece_of(row % placement_count) * rank_count + rank_of(square_of(row % placement_count));
        },
        [](int row) {
            return piece_of(row % placement_count) * file_count + file_of(square_of(row % placement_count));
        },
        [](int row) { return row % placement_count; }};
}

// Contacts share by the pieces that touch, and then by the rank too.
std::vector<FactoredRows<activity_units>::Grouping> activity_groupings() {
    const auto by_contact = [](auto group_of) {
        return [group_of](int row) {
            const int contact = row % activities_a_side - first_contact;
            if (contact < 0) return row;
            return row - contact % placement_count + group_of(contact % placement_count);
        };
    };
    return {by_contact(piece_of), by_contact([](int placement) {
                return piece_of(placement) * rank_count + rank_of(square_of(placement));
            })};
}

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
      activities_(activity_count, activity_groupings()) {}

Learner::Learner(Random& random) : Learner() {
    constexpr float unit_bias = 0.3F;
    constexpr float second_bias = 0.3F;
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
}

Learner::Learner(const Weights& weights) : Learner() {
    pair_weights(*this, weights,
                 [](float& number, auto integer, float one) { number = static_cast<float>(integer) / one; });
    placements_.factorise();
    activities_.factorise();
}

std::unique_ptr<Weights> Learner::quantised() const {
    auto whole = std::make_unique<Weights>();
    pair_weights(*this, *whole, []<class Integer>(float number, Integer& integer, float one) {
        integer = static_cast<Integer>(std::lround(number * one));
    });
    return whole;
}

float Learner::forward(const Sample& sample, bool in_mirror, Pass& pass) const {
    for (int number = 0; number < 2; ++number) {
        pass.views[number] = sample.view(number, in_mirror);
        const FeatureRows rows(pass.views[number]);
        Floats<unit_count>& units = pass.units[number];
        for (int first = 0; first < unit_count; first += slice) {
            Floats<slice> sums{};
            for (const int placement : sample.placements())
                add_to(sums, slice_of(placements_[rows.of_placement(placement)], first));
            if (first < activity_units)
                for (const int activity : sample.activities())
                    add_to(sums, slice_of(activities_[rows.of_activity(activity)], first));
            for (int unit = 0; unit < slice; ++unit) units[first + unit] = clipped(sums[unit]);
        }
        for (int unit = 0; unit < half; ++unit)
            pass.products[number * half + unit] = units[unit] * units[half + unit];
    }

    const FloatHead& head = (*heads_)[sample.bucket];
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

// `slope` is the derivative of the loss with respect to the output.
void Learner::backward(const Sample& sample, const Pass& pass, float slope) {
    const FloatHead& head = (*heads_)[sample.bucket];
    FloatHead& slopes = (*head_slopes_)[sample.bucket];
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
    const auto products = through(head.first, slopes.first, pass.products, hidden);

    for (int number = 0; number < 2; ++number) {
        const Floats<unit_count>& units = pass.units[number];
        alignas(64) Floats<unit_count> unit_slopes;
        for (int unit = 0; unit < half; ++unit) {
            const float product = products[number * half + unit];
            unit_slopes[unit] = is_unclipped(units[unit]) ? product * units[half + unit] : 0;
            unit_slopes[half + unit] = is_unclipped(units[half + unit]) ? product * units[unit] : 0;
        }
        const FeatureRows rows(pass.views[number]);
        for (int first = 0; first < unit_count; first += slice) {
            const Floats<slice> part = slice_of(unit_slopes, first);
            for (const int placement : sample.placements())
                add_to(slice_of(placements_.slope(rows.of_placement(placement)), first), part);
            if (first < activity_units)
                for (const int activity : sample.activities())
                    add_to(slice_of(activities_.slope(rows.of_activity(activity)), first), part);
        }
    }
}

double Learner::error(std::span<const Sample> samples) const {
    double sum = 0;
    Pass pass;
    for (const Sample& sample : samples)
        sum += std::pow(sigmoid(forward(sample, false, pass)) - sample.expectation, 2);
    return sum / static_cast<double>(samples.size());
}

void Learner::learn(std::span<const Sample> batch, float rate) {
    Pass pass;
    for (const Sample& sample : batch) {
        const float guess = sigmoid(forward(sample, mirrors_.below(2) == 0, pass));
        backward(sample, pass, (guess - sample.expectation) * (guess * (1 - guess) + least_slope));
    }
    descend(rate);
}

void Learner::descend(float rate) {
    placements_.descend(rate, own_decay, common_decay);
    activities_.descend(rate, own_decay, common_decay);
    head_adam_.step(flat(*heads_), flat(*head_slopes_), rate, common_decay);
    for (FloatHead& head : *heads_)
        for (const std::span<float> weights : {flat(head.first.weights), flat(head.second.weights)})
            for (float& weight : weights) weight = std::clamp(weight, -largest_weight, largest_weight);
}

}  // namespace qiguan::xiangqi::train
