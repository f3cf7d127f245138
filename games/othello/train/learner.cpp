#include "games/othello/train/learner.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numeric>

#include "train/fit.h"

namespace qiguan::othello {
namespace {

using train::add_to;

constexpr int octants = 2 * rotations;
constexpr float largest_activation = float{INT8_MAX} / row_one;
// A row's integers are pooled as they are, into the finer scale of the head.
constexpr float pooled_share = float{row_one} / activation_one;

constexpr float row_rate = 0.35F;
constexpr float head_rate = 0.002F;
constexpr float first_row_square = 0.3F;
// The Huber loss: a larger error pulls no harder, so that a few wild labels do not outweigh the rest.
constexpr float largest_error = 6.0F / output_discs;

// Close positions decide games, so they count for more. One that is an output of 1 ahead counts half.
float importance(float output) {
    return 1 / (1 + output * output);
}

template <class Integer>
Integer rounded(float value, int largest = std::numeric_limits<Integer>::max()) {
    return static_cast<Integer>(std::clamp<long>(std::lrint(value), -largest, largest));
}

template <class Lanes>
float dot(const Lanes& left, const Lanes& right) {
    float sum = 0;
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < left.size(); ++lane) sum += left[lane] * right[lane];
    return sum;
}

// `values` where `gate` is positive, and zero elsewhere: a ReLU, or its gradient.
template <class Lanes>
Lanes gated(Lanes values, const Lanes& gate) {
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < values.size(); ++lane) values[lane] = gate[lane] > 0 ? values[lane] : 0;
    return values;
}

template <class Lanes>
Lanes clipped(Lanes values) {
#pragma GCC unroll 1
    for (float& value : values) value = std::min(std::max(value, 0.0F), largest_activation);
    return values;
}

// The gradient through `clipped`, which gave `activations`.
template <class Lanes>
Lanes unless_clipped(Lanes values, const Lanes& activations) {
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < values.size(); ++lane)
        values[lane] = activations[lane] * (largest_activation - activations[lane]) > 0 ? values[lane] : 0;
    return values;
}

template <class Lanes>
Lanes product(Lanes left, const Lanes& right) {
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < left.size(); ++lane) left[lane] *= right[lane];
    return left;
}

int region_of(int block) {
    return static_cast<int>(blocks[block].pattern.region);
}

}  // namespace

// One sample's inputs, and the activations that the backward pass needs.
struct Learner::Pass {
    std::array<std::array<std::int32_t, block_count>, octants> rows;
    std::array<int, 3> globals;
    int head;
    alignas(64) std::array<std::array<Lanes, region_count>, octants> activations;
    std::array<Lanes, pooled_groups> pooled;
    Lanes hidden;
};

// Calls `visit(float weight, quantised weight, scale)` for each weight of the heads.
template <class Visit>
void Learner::for_each_head_weight(auto& network, const Visit& visit) {
    for (int phase = 0; phase < head_count; ++phase)
        for (int unit = 0; unit < hidden_width; ++unit) {
            Head& ours = heads_[phase];
            auto& theirs = network.heads[phase];
            for (int input = 0; input < pooled_width; ++input)
                visit(ours.hidden[input][unit], theirs.hidden[input / 2][unit][input % 2], weight_one);
            visit(ours.hidden_bias[unit], theirs.hidden_bias[unit], activation_one);
            visit(ours.from_hidden[unit], theirs.from_hidden[unit], weight_one);
            for (int group = 0; group < pooled_groups; ++group)
                visit(ours.from_pooled[group][unit], theirs.from_pooled[group * row_width + unit],
                      weight_one);
        }
}

Learner::Learner(const Network& network) : row_squares_(row_count, first_row_square) {
    for (int row = 0; row < row_count; ++row)
        for (int lane = 0; lane < row_width; ++lane)
            rows_[row][lane] = static_cast<float>(network.rows[row][2 * lane]) / row_one;
    for_each_head_weight(network, [](float& weight, float whole, float scale) { weight = whole / scale; });
}

std::unique_ptr<Network> Learner::quantised() {
    auto network = std::make_unique<Network>();
    std::vector<std::int8_t> weights;
    for (int row = 0; row < row_count; ++row)
        for (const float weight : rows_[row]) weights.push_back(rounded<std::int8_t>(weight * row_one));
    network->set_rows(weights);
    for_each_head_weight(*network, [](float weight, std::int16_t& whole, float scale) {
        whole = rounded<std::int16_t>(weight * scale, largest_weight);
    });
    return network;
}

// The octants are the rotations of the board, and those of its mirror image.
void Learner::find_rows(const Board& board, Pass& pass) const {
    const Bitboard own_moves = board.moves();
    const Bitboard enemy_moves = board.after_pass().moves();
    pass.globals = global_rows_of(board, own_moves, enemy_moves);
    pass.head = count(board.empty()) / empties_per_head;
    for (const bool mirrored : {false, true}) {
        const auto seen = [&](Bitboard squares) { return mirrored ? __builtin_bswap64(squares) : squares; };
        const PatternIndices indices = indexer_.indices<Portable>({seen(board.own), seen(board.enemy)},
                                                                  seen(own_moves), seen(enemy_moves));
#pragma GCC unroll 16
        for (int block = 0; block < block_count; ++block)
            for (int rotation = 0; rotation < rotations; ++rotation) {
                const int row = blocks[block].first_row + indices[block * rotations + rotation];
                pass.rows[mirrored * rotations + rotation][block] = row;
                __builtin_prefetch(&rows_[row]);
                __builtin_prefetch(&row_squares_[row]);
            }
    }
}

float Learner::forward(Pass& pass) const {
    std::array<Lanes, region_count> global{};
    for (int region = 0; region < region_count; ++region)
        for (const int row : pass.globals) add_to(global[region], rows_[row + region * global_rows]);
    pass.pooled = {};
    for (int octant = 0; octant < octants; ++octant) {
        std::array<Lanes, region_count> sums = global;
#pragma GCC unroll 16
        for (int block = 0; block < block_count; ++block)
            add_to(sums[region_of(block)], rows_[pass.rows[octant][block]]);
        const auto& [edge, corner] = pass.activations[octant] = {clipped(sums[0]), clipped(sums[1])};
        add_to(pass.pooled[0], edge, pooled_share);
        add_to(pass.pooled[1], corner, pooled_share);
        add_to(pass.pooled[2], product(edge, corner));
    }
    const Head& head = heads_[pass.head];
    Lanes hidden = head.hidden_bias;
    float output = 0;
    for (int group = 0; group < pooled_groups; ++group) {
        Lanes from_group{};
        for (int lane = 0; lane < row_width; ++lane)
            add_to(from_group, head.hidden[group * row_width + lane], pass.pooled[group][lane]);
        add_to(hidden, from_group);
        output += dot(pass.pooled[group], head.from_pooled[group]);
    }
    pass.hidden = gated(hidden, hidden);
    return output + dot(pass.hidden, head.from_hidden);
}

// `slope` is the derivative of the loss with respect to the output. Each `by_` is the output's derivative.
void Learner::backward(const Pass& pass, float slope, float rate) {
    const Head& head = heads_[pass.head];
    Head& gradient = gradients_[pass.head];
    const Lanes by_hidden = gated(head.from_hidden, pass.hidden);
    add_to(gradient.from_hidden, pass.hidden, slope);
    add_to(gradient.hidden_bias, by_hidden, slope);
    std::array<Lanes, pooled_groups> by_pooled = head.from_pooled;
    for (int group = 0; group < pooled_groups; ++group) {
        add_to(gradient.from_pooled[group], pass.pooled[group], slope);
        for (int lane = 0; lane < row_width; ++lane) {
            add_to(gradient.hidden[group * row_width + lane], by_hidden, slope * pass.pooled[group][lane]);
            by_pooled[group][lane] += dot(head.hidden[group * row_width + lane], by_hidden);
        }
    }
    const auto step_row = [&](int row, const Lanes& by_row, float square) {
        row_squares_[row] += slope * slope * square;
        add_to(rows_[row], by_row, -slope * rate * row_rate / std::sqrt(row_squares_[row]));
    };
#pragma GCC unroll 2
    for (int region = 0; region < region_count; ++region) {
        Lanes by_global{};
        for (int octant = 0; octant < octants; ++octant) {
            Lanes by_activation = product(by_pooled[2], pass.activations[octant][1 - region]);
            add_to(by_activation, by_pooled[region], pooled_share);
            const Lanes by_sum = unless_clipped(by_activation, pass.activations[octant][region]);
            const float square = dot(by_sum, by_sum);
#pragma GCC unroll 16
            for (int block = 0; block < block_count; ++block)
                if (region_of(block) == region) step_row(pass.rows[octant][block], by_sum, square);
            add_to(by_global, by_sum);
        }
        for (const int row : pass.globals)
            step_row(row + region * global_rows, by_global, dot(by_global, by_global));
    }
}

double Learner::error(std::span<const Sample> samples) const {
    double squares = 0;
    Pass pass;
    for (const Sample& sample : samples) {
        find_rows(sample.board, pass);
        squares += std::pow(forward(pass) * output_discs - sample.margin, 2);
    }
    return std::sqrt(squares / samples.size());
}

void Learner::learn(std::span<const Sample> batch, float rate) {
    // The next sample's rows are fetched from memory while this one is trained on.
    std::array<Pass, 2> passes;
    find_rows(batch.front().board, passes[0]);
    for (std::size_t index = 0; index < batch.size(); ++index) {
        if (index + 1 < batch.size()) find_rows(batch[index + 1].board, passes[(index + 1) % 2]);
        const float label = batch[index].margin / output_discs;
        const float output = forward(passes[index % 2]);
        const float miss = std::clamp(output - label, -largest_error, largest_error);
        backward(passes[index % 2], miss * importance(std::midpoint(output, label)), rate);
    }
    adam_.step(train::flat(heads_), train::flat(gradients_), rate * head_rate, 0);
}

// The heads start identical, so that they learn to use the rows in similar ways.
std::unique_ptr<Network> untrained_network(Random& random) {
    const auto noise = [&](int most) { return static_cast<std::int16_t>(random.below(2 * most + 1) - most); };
    auto network = std::make_unique<Network>();
    Network::Head head{};
    for (auto& pair : head.hidden)
        for (auto& unit : pair) unit = {noise(weight_one / 4), noise(weight_one / 4)};
    for (std::int16_t& weight : head.from_hidden) weight = noise(weight_one / 4);
    for (std::int16_t& weight : head.from_pooled) weight = noise(weight_one / 8);
    network->heads.fill(head);
    // A positive bias, since a ReLU that is never active never learns.
    for (int row = first_global_row; row < row_count; ++row) network->rows[row].fill(row_one / 32);
    return network;
}

}  // namespace qiguan::othello
