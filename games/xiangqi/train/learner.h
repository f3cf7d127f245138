// The network in floating point, and gradient descent on it.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "core/base/random.h"
#include "games/xiangqi/network/weights.h"
#include "games/xiangqi/train/samples.h"
#include "train/adam.h"

namespace qiguan::xiangqi::train {

class Learner {
public:
    explicit Learner(Random& random);
    explicit Learner(const Weights& weights);

    std::unique_ptr<Weights> quantised() const;

    // The mean squared error of the expected score.
    double error(std::span<const Sample> samples) const;
    // One step of Adam.
    void learn(std::span<const Sample> batch, float rate);

private:
    using Floats = Layers<float>;
    using Views = std::array<Floats::Units, view_count>;

    Learner();

    float forward(const Sample& sample, Views& units) const;
    void backward(const Sample& sample, const Views& units, float slope);
    void descend(float rate);

    std::unique_ptr<Floats> weights_ = std::make_unique<Floats>();
    std::unique_ptr<Floats> gradient_ = std::make_unique<Floats>();
    qiguan::train::Adam adam_{sizeof(Floats) / sizeof(float)};
    // Factorisation: a placement's weights include a part shared by all placements of its piece, a part
    // shared along its rank and one along its file. So what is learnt on one point carries over to rarer
    // ones.
    std::vector<Floats::Units> shared_;
    std::vector<Floats::Units> shared_gradient_;
    qiguan::train::Adam shared_adam_;
};

}  // namespace qiguan::xiangqi::train
