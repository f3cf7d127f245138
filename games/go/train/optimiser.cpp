#include "games/go/train/optimiser.h"

#include <cmath>

namespace qiguan::go::train {
namespace {

constexpr float muon_rate = 0.008F;
constexpr float adam_rate = 0.002F;
constexpr float muon_decay = 0.04F;
constexpr float adam_decay = 0.02F;
constexpr float momentum_kept = 0.9F;
constexpr float squares_kept = 0.99F;
constexpr float least_divisor = 1e-12F;
// Without a warm-up the first steps, which know nothing of the gradient's usual size, undo resumed weights.
constexpr float warm_up_steps = 60;

// Keller Jordan's quintic, which drives any singular value below 1 close to 1 in a few rounds.
constexpr std::array<float, 3> quintic{3.4445F, -4.7750F, 2.0315F};
constexpr int quintic_rounds = 5;

std::span<float> numbers_of(Matrix& matrix) {
    return {matrix[0], static_cast<std::size_t>(matrix.cell_count())};
}

Matrix orthogonalised(Matrix matrix) {
    float square = least_divisor;
    for (const float number : numbers_of(matrix)) square += number * number;
    const float shrink = 1 / std::sqrt(square);
    for (float& number : numbers_of(matrix)) number *= shrink;
    const int side = matrix.columns();
    Matrix gram, factor, next;
    for (int round = 0; round < quintic_rounds; ++round) {
        gram.reset(side, side);
        multiply({matrix[0], 1, matrix[0], matrix.width(), gram[0], gram.width(), side, matrix.rows(),
                  gram.width(), true, matrix.width()});
        factor.reset(side, side);
        add_product(gram, gram, factor);
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column)
                factor[row][column] = quintic[1] * gram[row][column] + quintic[2] * factor[row][column];
            factor[row][row] += quintic[0];
        }
        next.reset(matrix.rows(), side);
        add_product(matrix, factor, next);
        std::swap(matrix, next);
    }
    return matrix;
}

}  // namespace

Optimiser::Optimiser(Student& student) : student_(student) {
    for (const Parameter& parameter : student.parameters)
        momenta_.emplace_back(parameter.value.rows(), parameter.value.columns());
    squares_ = momenta_;
}

void Optimiser::step(const std::vector<Matrix>& gradients, float pace) {
    pace *= std::min(static_cast<float>(++steps_) / warm_up_steps, 1.0F);
    const auto squares_seen = static_cast<float>(1 - std::pow(squares_kept, steps_));
    for (std::size_t index = 0; index < gradients.size(); ++index) {
        Parameter& parameter = student_.parameters[index];
        const bool is_hidden =
            parameter.kind == Parameter::Kind::filters || parameter.kind == Parameter::Kind::hidden;
        Matrix direction = gradients[index];
        float* momentum = momenta_[index][0];
        float* square = squares_[index][0];
        for (float& slope : numbers_of(direction)) {
            *momentum = slope + (*momentum - slope) * momentum_kept;
            const float ahead = slope + (*momentum++ - slope) * momentum_kept;  // Nesterov's
            if (!is_hidden) *square = *square * squares_kept + slope * slope * (1 - squares_kept);
            slope = is_hidden ? ahead : ahead / std::sqrt(*square++ / squares_seen + least_divisor);
        }
        if (is_hidden) direction = orthogonalised(std::move(direction));

        const float rate = pace * (is_hidden ? muon_rate : adam_rate);
        const float kept = 1 - rate * (is_hidden ? muon_decay : adam_decay);
        const float* change = direction[0];
        for (float& weight : numbers_of(parameter.value)) weight = weight * kept - rate * *change++;
    }
    student_.prepare();
}

}  // namespace qiguan::go::train
