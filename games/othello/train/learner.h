// The network in floating point, and gradient descent on it.
#pragma once

#include <span>

#include "games/othello/train/lanes.h"
#include "games/othello/train/self_play.h"

namespace qiguan::othello {

class Learner {
public:
    // Goes on from these weights.
    explicit Learner(const Network& network);

    // One pass over the samples, with steps scaled by `rate`. Returns the root of the mean squared error in
    // discs.
    double learn(std::span<const Sample> samples, float rate);
    // Lets each row move more freely again, as it must when the labels have improved.
    void loosen();
    // Rounds the weights into a network.
    void write(Network& network) const;

private:
    using Pooled = std::array<Lanes, region_count>;

    struct Head {
        std::array<Lanes, pooled_width> hidden;
        Lanes hidden_bias;
        Lanes from_hidden;
        Pooled from_pooled;
    };
    using FlatHead = std::array<float, sizeof(Head) / sizeof(float)>;

    // A head learns from batches, by RMSProp.
    struct Stage {
        Head weights{};
        Head gradient{};
        FlatHead squares{};
        int batched = 0;
    };

    // The rows that a position uses.
    struct Inputs {
        std::array<std::int32_t, std::tuple_size_v<Contents>> shapes;
        std::array<int, 3> context;
    };

    template <class Cpu>
    double learn_all(std::span<const Sample> samples);
    template <class Cpu>
    Inputs inputs_of(const Board& board) const;
    float learn_one(const Sample& sample, const Inputs& inputs);
    float learn_head(Stage& stage, Pooled& pooled, float target);
    void step_head(Stage& stage) const;
    void step_row(int row, const Lanes& gradient, float square);

    std::vector<std::int32_t> principal_ = principal_rows();
    search::ZeroedArray<Lanes> rows_{row_count};
    std::vector<float> row_squares_;  // AdaGrad's sums: a row that is seldom met takes long steps
    std::vector<Stage> stages_{head_count};
    RowSums row_sums_;
    float rate_ = 1;
};

// Weights that know nothing, to start from.
std::unique_ptr<Network> untrained_network(Random& random);

}  // namespace qiguan::othello
