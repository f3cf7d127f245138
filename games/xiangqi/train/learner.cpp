#include "games/xiangqi/train/learner.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "train/fit.h"

namespace qiguan::xiangqi::train {
namespace {

using qiguan::train::add_to;
using qiguan::train::flat;

constexpr float common_decay = 0.05F;
constexpr float placement_decay = 0.8F;  // for the part of a placement's weights that is not shared
constexpr float least_slope =
    0.03F;  // keeps a gradient where the sigmoid is flat, to tell won from clearly won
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

// The quantisation scale of the weight at a flat index.
float scale_at(std::size_t index) {
    if (index < offsetof(Weights, outputs) / sizeof(std::int16_t)) return unit_one;
    return index < offsetof(Weights, tempo) / sizeof(std::int16_t) ? output_one : score_one;
}

float sigmoid(float output) {
    return 1 / (1 + std::exp(-output));
}

}  // namespace

Learner::Learner()
    : shared_(part_count), shared_gradient_(part_count), shared_adam_(part_count * unit_count) {}

Learner::Learner(Random& random) : Learner() {
    for (float& weight : flat(*weights_)) weight = static_cast<float>(0.1 * (random.fraction() - 0.5));
    weights_->biases.fill(0.25F);
    weights_->tempo.fill(0);
    weights_->outputs.fill(weights_->outputs[0]);
}

Learner::Learner(const Weights& weights) : Learner() {
    const auto whole = std::make_unique<Weights>(weights);
    for (std::size_t index = 0; index < flat<std::int16_t>(*whole).size(); ++index)
        flat(*weights_)[index] = flat<std::int16_t>(*whole)[index] / scale_at(index);
    // The file has only the sums, so each shared part starts as the mean of what the wider parts leave.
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
    for (std::size_t index = 0; index < flat<std::int16_t>(*whole).size(); ++index)
        flat<std::int16_t>(*whole)[index] =
            static_cast<std::int16_t>(std::lround(flat(*weights_)[index] * scale_at(index)));
    return whole;
}

// Leaves the clipped units in `units`.
float Learner::forward(const Sample& sample, Views& units) const {
    float output = weights_->tempo[sample.bucket];
    for (int view = 0; view < view_count; ++view) {
        Floats::Units sums = weights_->biases;
        for (int used = 0; used < sample.placements_used; ++used)
            add_to(sums, weights_->placements[placements_in_views[sample.placements[used]][view]]);
        for (int used = 0; used < sample.activities_used; ++used)
            add_to(sums, weights_->activities[activity_in_view(sample.activities[used], view)]);
        units[view] = sums;
        const Floats::Units& outputs = weights_->outputs[sample.bucket][view / 2];
        for (int unit = 0; unit < unit_count; ++unit) {
            const float value = units[view][unit] = std::min(std::max(units[view][unit], 0.0F), 1.0F);
            output += value * value * outputs[unit];
        }
    }
    return output;
}

// `slope` is the derivative of the loss with respect to the output.
void Learner::backward(const Sample& sample, const Views& units, float slope) {
    gradient_->tempo[sample.bucket] += slope;
    for (int view = 0; view < view_count; ++view) {
        const Floats::Units& outputs = weights_->outputs[sample.bucket][view / 2];
        Floats::Units slopes;
        Floats::Units squares;
        for (int unit = 0; unit < unit_count; ++unit) {
            const float value = units[view][unit];
            squares[unit] = slope * value * value;
            slopes[unit] = (value < 1 ? 2 * slope : 0) * value * outputs[unit];
        }
        add_to(gradient_->outputs[sample.bucket][view / 2], squares);
        add_to(gradient_->biases, slopes);
        for (int used = 0; used < sample.placements_used; ++used)
            add_to(gradient_->placements[placements_in_views[sample.placements[used]][view]], slopes);
        for (int used = 0; used < sample.activities_used; ++used)
            add_to(gradient_->activities[activity_in_view(sample.activities[used], view)], slopes);
    }
}

double Learner::error(std::span<const Sample> samples) const {
    double sum = 0;
    Views units;
    for (const Sample& sample : samples)
        sum += std::pow(sigmoid(forward(sample, units)) - sample.expectation, 2);
    return sum / static_cast<double>(samples.size());
}

void Learner::learn(std::span<const Sample> batch, float rate) {
    alignas(64) Views units;
    for (const Sample& sample : batch) {
        const float guess = sigmoid(forward(sample, units));
        backward(sample, units, (guess - sample.expectation) * (guess * (1 - guess) + least_slope));
    }

    descend(rate);
}

void Learner::descend(float rate) {
    for (int placement = 0; placement < placement_count; ++placement)
        for (const int part : shared_parts(placement)) {
            add_to(shared_gradient_[part], gradient_->placements[placement]);
            for (int unit = 0; unit < unit_count; ++unit)
                weights_->placements[placement][unit] -= shared_[part][unit];
        }
    const auto all = [](std::vector<Floats::Units>& rows) {
        return std::span(rows.front().data(), rows.size() * unit_count);
    };
    shared_adam_.step(all(shared_), all(shared_gradient_), rate, common_decay);
    adam_.step(flat(*weights_), flat(*gradient_), rate, common_decay);
    for (int placement = 0; placement < placement_count; ++placement) {
        for (float& weight : weights_->placements[placement]) weight *= 1 - rate * placement_decay;
        for (const int part : shared_parts(placement)) add_to(weights_->placements[placement], shared_[part]);
    }
    for (auto& bucket : weights_->outputs)
        for (auto& outputs : bucket)
            for (float& weight : outputs) weight = std::clamp(weight, -largest_output, largest_output);
}

}  // namespace qiguan::xiangqi::train
