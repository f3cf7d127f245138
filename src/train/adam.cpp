#include "train/adam.h"

#include <cmath>

namespace qiguan::train {

void Adam::step(std::span<float> weights, std::span<float> gradient, float rate, float decay) {
    constexpr float beta1 = 0.9F;
    constexpr float beta2 = 0.999F;
    constexpr float tiny = 1e-12F;  // keeps the moments of unused weights from becoming slow denormals
    ++steps_;
    const auto variance_share = static_cast<float>(1 - std::pow(beta2, steps_));
    const auto step_size =
        static_cast<float>(rate * std::sqrt(variance_share) / (1 - std::pow(beta1, steps_)));
    const float least_variance = epsilon_ * epsilon_ * variance_share;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        const float derivative = gradient[index] + tiny;
        gradient[index] = 0;
        momentum_[index] = beta1 * momentum_[index] + (1 - beta1) * derivative;
        variance_[index] = beta2 * variance_[index] + (1 - beta2) * derivative * derivative;
        weights[index] -= step_size * momentum_[index] / std::sqrt(variance_[index] + least_variance) +
                          rate * decay * weights[index];
    }
}

}  // namespace qiguan::train
