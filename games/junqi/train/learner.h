// Backpropagation for Junqi's networks, on the cross-entropy of the chance to win.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "games/junqi/train/samples.h"
#include "train/adam.h"

namespace qiguan::junqi {

Network untrained_network(Mode mode, Random& random);

class Learner {
public:
    static constexpr std::size_t batch_size = 512;

    // It changes the network in place.
    explicit Learner(Network& network);

    void learn(std::span<const Sample> batch, double rate);
    // The mean square, in values.
    double error(std::span<const Sample> samples) const;

private:
    void add_gradient(const Sample& sample);
    void step_shared_rows(float rate);

    Network& network_;
    Network gradient_;
    train::Adam row_optimiser_;
    train::Adam head_optimiser_;
    std::vector<std::vector<int>> groups_;  // the inputs of each row and column of a grid
    train::Adam group_optimiser_;
};

}  // namespace qiguan::junqi
