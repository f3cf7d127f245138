#include "games/xiangqi/train/learner.h"

#include <algorithm>
#include <cmath>

namespace qiguan::xiangqi::train {
namespace {

constexpr float common_decay = 0.05F;
constexpr float placement_decay = 0.8F;  // of the part that a placement has to itself
constexpr float least_slope = 0.03F;     // so that it still tells a won game from a very won one
constexpr float largest_output = (output_one - 1.0F) / output_one;

const auto placements_in_views = [] {
    std::array<std::array<std::uint16_t, view_count>, placement_count> table{};
    for (int placement = 0; placement < placement_count; ++placement)
        for (int view = 0; view < view_count; ++view)
            table[placement][view] = placement_in_view(placement, view);
    return table;
}();

constexpr int parts_a_piece = 1 + rank_count + file_count;
constexpr int part_count = placement_count / square_count * parts_a_piece;

std::array<int, 3> shared_parts(int placement) {
    const int first = placement / square_count * parts_a_piece;
    const auto square = static_cast<Square>(placement % square_count);
    return {first, first + 1 + rank_of(square), first + 1 + rank_count + file_of(square)};
}

// Every number of the layers, as one array.
template <class Number>
std::span<Number> numbers(Layers<Number>& layers) {
    return {reinterpret_cast<Number*>(&layers), sizeof layers / sizeof(Number)};
}

// What 1.0 is in whole numbers, for the weight at a place in that array.
float one_at(std::size_t place) {
    if (place < offsetof(Weights, outputs) / sizeof(std::int16_t)) return unit_one;
    return place < offsetof(Weights, tempo) / sizeof(std::int16_t) ? output_one : score_one;
}

template <std::size_t Count>
[[gnu::always_inline]] inline void add_to(float* __restrict sums, const float* __restrict terms) {
#pragma GCC unroll 96
    for (std::size_t unit = 0; unit < Count; ++unit) sums[unit] += terms[unit];
}

float squashed(float output) {
    return 1 / (1 + std::exp(-output));
}

}  // namespace

Learner::Learner()
    : shared_(part_count), shared_gradient_(part_count), shared_adam_(part_count * unit_count) {}

Learner::Learner(Random& random) : Learner() {
    for (float& weight : numbers(*weights_)) weight = static_cast<float>(0.1 * (random.fraction() - 0.5));
    weights_->biases.fill(0.25F);
    weights_->tempo.fill(0);
    weights_->outputs.fill(weights_->outputs[0]);
}

Learner::Learner(const Weights& weights) : Learner() {
    const auto whole = std::make_unique<Weights>(weights);
    for (std::size_t place = 0; place < numbers(*whole).size(); ++place)
        numbers(*weights_)[place] = numbers(*whole)[place] / one_at(place);
    // The file has only the sums, so each part starts as the mean of what the wider parts leave.
    constexpr std::array<float, 3> sharers{square_count, file_count, rank_count};
    for (std::size_t kind = 0; kind < sharers.size(); ++kind)
        for (int placement = 0; placement < placement_count; ++placement) {
            const auto parts = shared_parts(placement);
            for (int unit = 0; unit < unit_count; ++unit)
                shared_[parts[kind]][unit] +=
                    (weights_->placements[placement][unit] - (kind > 0 ? shared_[parts[0]][unit] : 0)) /
                    sharers[kind];
        }
}

std::unique_ptr<Weights> Learner::quantised() const {
    auto whole = std::make_unique<Weights>();
    for (std::size_t place = 0; place < numbers(*whole).size(); ++place)
        numbers(*whole)[place] =
            static_cast<std::int16_t>(std::lround(numbers(*weights_)[place] * one_at(place)));
    return whole;
}

// Leaves the clipped units in `units`.
float Learner::forward(const Sample& sample, Views& units) const {
    float output = weights_->tempo[sample.stage];
    for (int view = 0; view < view_count; ++view) {
        Floats::Units sums = weights_->biases;
        for (int used = 0; used < sample.placements_used; ++used)
            add_to<unit_count>(
                sums.data(), weights_->placements[placements_in_views[sample.placements[used]][view]].data());
        for (int used = 0; used < sample.activities_used; ++used)
            add_to<group_size>(sums.data(),
                               weights_->activities[activity_in_view(sample.activities[used], view)].data());
        units[view] = sums;
        const Floats::Units& outputs = weights_->outputs[sample.stage][view / 2];
        for (int unit = 0; unit < unit_count; ++unit) {
            const float value = units[view][unit] = std::min(std::max(units[view][unit], 0.0F), 1.0F);
            output += value * value * outputs[unit];
        }
    }
    return output;
}

// `slope` is that of the loss against the output.
void Learner::backward(const Sample& sample, const Views& units, float slope) {
    gradient_->tempo[sample.stage] += slope;
    for (int view = 0; view < view_count; ++view) {
        const Floats::Units& outputs = weights_->outputs[sample.stage][view / 2];
        Floats::Units slopes;
        Floats::Units squares;
        for (int unit = 0; unit < unit_count; ++unit) {
            const float value = units[view][unit];
            squares[unit] = slope * value * value;
            slopes[unit] = (value < 1 ? 2 * slope : 0) * value * outputs[unit];
        }
        add_to<unit_count>(gradient_->outputs[sample.stage][view / 2].data(), squares.data());
        add_to<unit_count>(gradient_->biases.data(), slopes.data());
        for (int used = 0; used < sample.placements_used; ++used)
            add_to<unit_count>(
                gradient_->placements[placements_in_views[sample.placements[used]][view]].data(),
                slopes.data());
        for (int used = 0; used < sample.activities_used; ++used)
            add_to<group_size>(gradient_->activities[activity_in_view(sample.activities[used], view)].data(),
                               slopes.data());
    }
}

double Learner::error(std::span<const Sample> samples) const {
    double sum = 0;
    Views units;
    for (const Sample& sample : samples)
        sum += std::pow(squashed(forward(sample, units)) - sample.expectation, 2);
    return sum / static_cast<double>(samples.size());
}

void Learner::learn(std::span<const Sample> batch, float rate) {
    alignas(64) Views units;
    for (const Sample& sample : batch) {
        const float guess = squashed(forward(sample, units));
        backward(sample, units, (guess - sample.expectation) * (guess * (1 - guess) + least_slope));
    }

    descend(rate);
}

void Learner::descend(float rate) {
    for (int placement = 0; placement < placement_count; ++placement)
        for (const int part : shared_parts(placement)) {
            add_to<unit_count>(shared_gradient_[part].data(), gradient_->placements[placement].data());
            for (int unit = 0; unit < unit_count; ++unit)
                weights_->placements[placement][unit] -= shared_[part][unit];
        }
    const auto flat = [](std::vector<Floats::Units>& rows) {
        return std::span(rows.front().data(), rows.size() * unit_count);
    };
    shared_adam_.step(flat(shared_), flat(shared_gradient_), rate, common_decay);
    adam_.step(numbers(*weights_), numbers(*gradient_), rate, common_decay);
    for (int placement = 0; placement < placement_count; ++placement) {
        for (float& weight : weights_->placements[placement]) weight *= 1 - rate * placement_decay;
        for (const int part : shared_parts(placement))
            add_to<unit_count>(weights_->placements[placement].data(), shared_[part].data());
    }
    for (auto& stage : weights_->outputs)
        for (auto& outputs : stage)
            for (float& weight : outputs) weight = std::clamp(weight, -largest_output, largest_output);
}

}  // namespace qiguan::xiangqi::train
