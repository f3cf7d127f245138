#include "games/go/train/loss.h"

#include <cmath>

namespace qiguan::go::train {
namespace {

// Against 1 for the policy.
constexpr float result_weight = 1.5F;
constexpr float ownership_weight = 6;
constexpr float lead_weight = 0.006F;
constexpr float lead_tolerance = 4;  // in points; beyond it an error counts in proportion, not squared
constexpr int mean_score_output = 0;
constexpr float least_share = 1e-30F;

// The divergence of the logits' softmax from the target. It leaves its slopes in their place.
double divergence(std::span<float> logits, std::span<const float> target) {
    softmax(logits);
    double sum = 0;
    for (std::size_t index = 0; index < logits.size(); ++index) {
        if (target[index] > 0) sum += target[index] * std::log(target[index] / (logits[index] + least_share));
        logits[index] -= target[index];
    }
    return sum;
}

void judge_policy(const Sample& sample, const Outputs& outputs, Loss& loss) {
    const int cells = sample.features.cell_count();
    std::array<float, most_points + 1> room{};
    const std::span<float> logits = std::span(room).first(cells + 1);
    for (int cell = 0; cell < cells; ++cell)
        logits[cell] = sample.features.is_playable(cell) ? outputs.moves.value[cell][0] : -INFINITY;
    logits[cells] = outputs.passing.value[0][0];
    const auto& target = sample.opinion.policy;
    loss.same_move = static_cast<double>(std::ranges::max_element(logits) - logits.begin() ==
                                         std::ranges::max_element(target) - target.begin());
    loss.policy = divergence(logits, target);
    for (int cell = 0; cell < cells; ++cell) outputs.moves.slope[cell][0] = logits[cell];
    outputs.passing.slope[0][0] = logits[cells];
}

void judge_result(const Opinion& opinion, const Outputs& outputs, Loss& loss) {
    const std::span<float> slopes(outputs.result.slope[0], 3);
    std::copy_n(outputs.result.value[0], slopes.size(), slopes.begin());
    loss.result = result_weight * divergence(slopes, std::array{opinion.wins, 1 - opinion.wins, 0.0F});
    for (float& slope : slopes) slope *= result_weight;

    // The engine reads only the lead, but KataGo's search would read the mean score.
    for (const int output : {mean_score_output, lead_output}) {
        const float error = outputs.scores.value[0][output] * usual_lead_unit - opinion.lead;
        const float pull = std::clamp(error, -lead_tolerance, lead_tolerance);
        loss.lead += lead_weight * pull * (error - pull / 2);
        outputs.scores.slope[0][output] = lead_weight * pull * usual_lead_unit;
    }
}

void judge_ownership(const Sample& sample, const Output& ownership, Loss& loss) {
    const float weight = ownership_weight / static_cast<float>(sample.features.cell_count());
    for (int cell = 0; cell < sample.features.cell_count(); ++cell) {
        // tanh x is the difference between the two halves of the softmax of x and -x.
        std::array logits{ownership.value[cell][0], -ownership.value[cell][0]};
        const float own = (1 + sample.opinion.ownership[cell]) / 2;
        loss.ownership += weight * divergence(logits, std::array{own, 1 - own});
        ownership.slope[cell][0] = weight * (logits[0] - logits[1]);
    }
}

}  // namespace

void Loss::add(const Loss& other, double share) {
    for (const auto part : {&Loss::policy, &Loss::result, &Loss::lead, &Loss::ownership, &Loss::same_move})
        this->*part += other.*part * share;
}

Loss loss_of(const Sample& sample, const Outputs& outputs) {
    Loss loss;
    judge_policy(sample, outputs, loss);
    judge_result(sample.opinion, outputs, loss);
    judge_ownership(sample, outputs.ownership, loss);
    return loss;
}

}  // namespace qiguan::go::train
