#include "games/go/network/evaluator.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace qiguan::go {
namespace {

// Valid weights can still overflow in combination, and the search must never see a NaN.
float bounded(float output) {
    constexpr float largest_output = 1e4F;
    return std::abs(output) < largest_output ? output : 0;
}

void apply_dense(const Dense& dense, const Matrix& in, Matrix& out) {
    out.reset(1, dense.weights.columns());
    add_product(in, dense.weights, out);
    dense.norm.apply(out, out);
}

}  // namespace

NetOutput Evaluator::evaluate(const Features& features, int symmetry) {
    size_ = features.size;
    const Features seen = features.transformed(symmetry);
    NetOutput seen_output;
    run_trunk(seen);
    run_policy_head(seen, seen_output);
    run_value_head(seen, seen_output);

    NetOutput output = seen_output;
    for_each_transformed_cell(size_, symmetry, [&](int cell, int image) {
        output.policy[cell] = seen_output.policy[image];
        output.ownership[cell] = seen_output.ownership[image];
    });
    return output;
}

void Evaluator::run_trunk(const Features& features) {
    const int channels = network_.from_globals.columns();
    next_row_.reset(1, global_count);
    std::ranges::copy(features.globals, next_row_[0]);
    row_.reset(1, channels);
    add_product(next_row_, network_.from_globals, row_);
    trunk_.reshape(features.cell_count(), channels);
    for (int cell = 0; cell < trunk_.rows(); ++cell) std::copy_n(row_[0], row_.width(), trunk_[cell]);
    add_patches(network_.patches, network_.patch_extent, features, branch_, trunk_);
    for (const Block& block : network_.blocks) run_block(block, trunk_, middle_);
    network_.last_norm.apply(trunk_, trunk_);
}

void Evaluator::run_block(const Block& block, Matrix& trunk, Matrix& middle) {
    block.first_norm.apply(trunk, activated_);
    convolve(block.first, activated_, middle);
    if (block.pooling_bias) add_pooling_bias(*block.pooling_bias, activated_, middle);
    for (const Block& nested : block.nested) run_block(nested, middle, nested_middle_);
    block.second_norm.apply(middle, middle);
    block.second.add_to(trunk, middle, size_, scratch_);
}

void Evaluator::run_policy_head(const Features& features, NetOutput& output) {
    const PolicyHead& head = network_.policy;
    convolve(head.first, trunk_, middle_);
    add_pooling_bias(head.pooling_bias, trunk_, middle_);
    head.norm.apply(middle_, middle_);
    convolve(head.to_moves, middle_, branch_);
    for (const Dense& dense : head.to_pass) {
        apply_dense(dense, pooled_, row_);
        std::swap(pooled_, row_);
    }
    const int cells = features.cell_count();
    for (int cell = 0; cell < cells; ++cell)
        output.policy[cell] = features.is_playable(cell) ? bounded(branch_[cell][0]) : -INFINITY;
    output.policy[cells] = bounded(pooled_[0][0]);
    softmax(std::span(output.policy).first(cells + 1));
}

void Evaluator::run_value_head(const Features& features, NetOutput& output) {
    const ValueHead& head = network_.value;
    convolve(head.first, trunk_, middle_);
    head.norm.apply(middle_, middle_);
    convolve(head.to_ownership, middle_, branch_);
    for (int cell = 0; cell < features.cell_count(); ++cell)
        output.ownership[cell] = 1 - 2 / (1 + std::exp(2 * bounded(branch_[cell][0])));  // tanh, but quicker

    pool(middle_, size_, Pool::with_area, pooled_);
    apply_dense(head.hidden, pooled_, row_);
    apply_dense(head.to_result, row_, next_row_);
    const float* logits = next_row_[0];
    std::array results{bounded(logits[0]), bounded(logits[1]),
                       features.allows_no_result() ? bounded(logits[2]) : -INFINITY};
    softmax(results);
    output.win_rate = results[0] + results[2] / 2;
    apply_dense(head.to_scores, row_, next_row_);
    output.lead = bounded(next_row_[0][lead_output] * network_.lead_unit) * (1 - results[2]);
}

void Evaluator::convolve(const Convolution& convolution, const Matrix& in, Matrix& out) {
    out.reset(in.rows(), convolution.outputs());
    convolution.add_to(out, in, size_, scratch_);
}

// Leaves the pooled channels in `pooled_`.
void Evaluator::add_pooling_bias(const PoolingBias& pooling_bias, const Matrix& in, Matrix& out) {
    convolve(pooling_bias.convolution, in, branch_);
    pooling_bias.norm.apply(branch_, branch_);
    pool(branch_, size_, Pool::with_maximum, pooled_);
    row_.reset(1, out.columns());
    add_product(pooled_, pooling_bias.to_bias, row_);
    add_to_rows(row_, out);
}

}  // namespace qiguan::go
