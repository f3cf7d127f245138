// The network in floating point, and gradient descent on it.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>

#include "core/base/random.h"
#include "games/xiangqi/network/weights.h"
#include "games/xiangqi/train/factored_rows.h"
#include "games/xiangqi/train/samples.h"
#include "train/adam.h"

namespace qiguan::xiangqi::train {

class Learner {
public:
    static constexpr std::size_t batch_size = 4096;

    explicit Learner(Random& random);
    explicit Learner(const Weights& weights);

    std::unique_ptr<Weights> quantised() const;

    // The mean squared error of the expected score.
    double error(std::span<const Sample> samples) const;
    // One step of AdamW. Each sample is mirrored or not at random.
    void learn(std::span<const Sample> batch, float rate);

private:
    template <std::size_t Count>
    using Floats = std::array<float, Count>;

    template <std::size_t Inputs>
    struct Dense {
        std::array<Floats<Inputs>, hidden_count> weights;
        Floats<hidden_count> biases;
    };
    struct alignas(64) FloatHead {
        Dense<unit_count> first;  // the mover's products, and then the other side's
        Dense<2 * hidden_count> second;
        Floats<hidden_count> output;
    };
    using Heads = std::array<FloatHead, output_buckets>;
    struct Pass;

    Learner();

    // Calls `visit(number, integer, one)` with each weight and its counterpart in the file.
    template <class Self, class Whole, class Visit>
    static void pair_weights(Self& learner, Whole& whole, const Visit& visit);

    void activate(const Sample& sample, bool in_mirror, Pass& pass) const;
    float judge(Pass& pass) const;
    void rate_moves(Pass& pass) const;

    // These three take the derivative of the loss with respect to their outputs. The first two add to the
    // derivative with respect to the products.
    void back_through_head(const Pass& pass, float slope, Floats<unit_count>& product_slopes);
    void back_through_policy(const Pass& pass, Move best, Floats<unit_count>& product_slopes);
    void back_through_units(const Pass& pass, const Floats<unit_count>& product_slopes);
    void descend(float rate);

    FactoredRows<unit_count> placements_;
    FactoredRows<activity_units> activities_;
    std::unique_ptr<Heads> heads_ = std::make_unique<Heads>();
    std::unique_ptr<Heads> head_slopes_ = std::make_unique<Heads>();
    qiguan::train::Adam head_adam_{sizeof(Heads) / sizeof(float)};
    FactoredRows<unit_count> departures_;
    FactoredRows<unit_count> arrivals_;
    Floats<MoveTraits::kinds> kind_biases_{};
    Floats<MoveTraits::kinds> kind_slopes_{};
    qiguan::train::Adam kind_adam_{MoveTraits::kinds};
    Random mirrors_{1};
};

}  // namespace qiguan::xiangqi::train
