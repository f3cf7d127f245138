// The optimiser: Adam with decoupled weight decay (AdamW).
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace qiguan::train {

class Adam {
public:
    explicit Adam(std::size_t count) : momentum_(count), variance_(count) {}

    // Moves the weights against the gradient, which it then clears, and towards zero by `rate * decay`.
    void step(std::span<float> weights, std::span<float> gradient, float rate, float decay);

private:
    std::vector<float> momentum_;
    std::vector<float> variance_;
    int steps_ = 0;
};

}  // namespace qiguan::train
