// Runs a network on one position at a time, over just the points that its board has.
#pragma once

#include "games/go/network/network.h"

namespace qiguan::go {

// For the side to move. Points are numbered as the cells of Features.
struct Opinion {
    std::array<float, most_points + 1> policy{};  // the legal moves share 1; the pass follows the last cell
    std::array<float, most_points> ownership{};   // from 1 to -1
    float wins = 0.5F;                            // a game without a result counts half
    float lead = 0;
};

// Each thread has its own. After the first position of a size it allocates nothing.
class Evaluator {
public:
    explicit Evaluator(const Network& network) : network_(network) {}

    // The network sees the board turned or mirrored; its errors differ from one symmetry to another.
    Opinion evaluate(const Features& features, int symmetry = 0);

private:
    void run_trunk(const Features& features);
    void run_block(const Block& block, Matrix& trunk, Matrix& middle);
    void run_policy_head(const Features& features, Opinion& opinion);
    void run_value_head(const Features& features, Opinion& opinion);
    void convolve(const Convolution& convolution, const Matrix& in, Matrix& out);
    void add_broadcast(const Broadcast& broadcast, const Matrix& in, Matrix& out);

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
