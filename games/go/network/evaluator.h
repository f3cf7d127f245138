// Inference: runs a network on one position at a time, computing only the points of its board size.
#pragma once

#include <array>

#include "games/go/network/network.h"

namespace qiguan::go {

// For the side to move. Points are numbered as the cells of Features.
struct NetOutput {
    std::array<float, most_points + 1> policy{};  // sums to 1; the pass follows the last cell
    std::array<float, most_points> ownership{};   // from 1 to -1
    float win_rate = 0.5F;                        // a game without a result counts half
    float lead = 0;
};

// Each thread has its own. After the first position of a size it allocates nothing.
class Evaluator {
public:
    explicit Evaluator(const Network& network) : network_(network) {}

    // `symmetry` rotates or mirrors the input, which varies the network's errors. The output is mapped back.
    NetOutput evaluate(const Features& features, int symmetry = 0);

private:
    void run_trunk(const Features& features);
    void run_block(const Block& block, Matrix& trunk, Matrix& middle);
    void run_policy_head(const Features& features, NetOutput& output);
    void run_value_head(const Features& features, NetOutput& output);
    void convolve(const Convolution& convolution, const Matrix& in, Matrix& out);
    void add_pooling_bias(const PoolingBias& pooling_bias, const Matrix& in, Matrix& out);

    const Network& network_;
    int size_ = 0;
    Convolution::Scratch scratch_;
    Matrix trunk_;
    Matrix middle_;
    Matrix nested_middle_;
    Matrix activated_;
    Matrix branch_;
    Matrix pooled_;
    Matrix row_;
    Matrix next_row_;
};

}  // namespace qiguan::go
