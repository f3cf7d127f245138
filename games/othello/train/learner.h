// The network in floating point, and gradient descent on it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "games/othello/network/network.h"
#include "games/othello/train/self_play.h"
#include "train/adam.h"

namespace qiguan::othello {

class Learner {
public:
    static constexpr std::size_t batch_size = 1024;

    // Starts from these weights.
    explicit Learner(const Network& network);

    // The root-mean-square error, in discs.
    double error(std::span<const Sample> samples) const;
    // The heads take one step of Adam. A sample uses few of the rows, so those take a sparse step at once.
    void learn(std::span<const Sample> batch, float rate);
    std::unique_ptr<Network> quantised();

private:
    using Lanes = std::array<float, row_width>;
    static_assert(hidden_width == row_width);

    struct alignas(64) Head {
        std::array<Lanes, pooled_width> hidden;
        Lanes hidden_bias;
        Lanes from_hidden;
        std::array<Lanes, pooled_groups> from_pooled;
    };
    struct Pass;

    template <class Visit>
    void for_each_head_weight(auto& network, const Visit& visit);
    void find_rows(const Board& board, Pass& pass) const;
    float forward(Pass& pass) const;
    void backward(const Pass& pass, float slope, float rate);

    PatternIndexer indexer_;
    search::ZeroedArray<Lanes> rows_{row_count};
    std::vector<float>
        row_squares_;  // each row's sum of squared gradients, so that rare rows take long steps
    std::array<Head, head_count> heads_{};
    std::array<Head, head_count> gradients_{};
    train::Adam adam_{sizeof heads_ / sizeof(float)};
};

// Random weights, to train from nothing.
std::unique_ptr<Network> untrained_network(Random& random);

}  // namespace qiguan::othello
