// The optimiser: Adam with decoupled weight decay (AdamW).
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace qiguan::train {

class Adam {
public:
    // A weight whose gradient is well below `epsilon` learns as by plain descent, so rare inputs stay calm.
    explicit Adam(std::size_t count, float epsilon = 1e-6F)
        : momentum_(count), variance_(count), epsilon_(epsilon) {}

    // Moves the weights against the gradient, which it then clears, and towards zero by `rate * decay`.
    void step(std::span<float> weights, std::span<float> gradient, float rate, float decay);

private:
    std::vector<float> momentum_;
    std::vector<float> variance_;
    float epsilon_;
    int steps_ = 0;
};

}  // namespace qiguan::train
