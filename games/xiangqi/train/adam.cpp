#include "games/xiangqi/train/adam.h"

#include <cmath>

namespace qiguan::xiangqi::train {

void Adam::step(std::span<float> weights, std::span<float> gradient, float rate, float decay) {
    constexpr float momentum_kept = 0.9F;
    constexpr float variance_kept = 0.999F;
    constexpr float tiny = 1e-12F;  // keeps what is never used from sinking into slow denormal numbers
    ++steps_;
    const auto stride = static_cast<float>(rate * std::sqrt(1 - std::pow(variance_kept, steps_)) /
                                           (1 - std::pow(momentum_kept, steps_)));
    for (std::size_t place = 0; place < weights.size(); ++place) {
        const float slope = gradient[place] + tiny;
        gradient[place] = 0;
        momentum_[place] = momentum_kept * momentum_[place] + (1 - momentum_kept) * slope;
        variance_[place] = variance_kept * variance_[place] + (1 - variance_kept) * slope * slope;
        weights[place] -=
            stride * momentum_[place] / std::sqrt(variance_[place] + tiny) + rate * decay * weights[place];
    }
}

}  // namespace qiguan::xiangqi::train
