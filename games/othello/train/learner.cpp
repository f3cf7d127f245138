#include "games/othello/train/learner.h"

#include <cmath>

namespace qiguan::othello {
namespace {

constexpr float row_rate = 0.35F;
constexpr float head_rate = 0.002F;
constexpr float first_row_square = 0.3F;
constexpr float row_square_kept = 0.8F;
constexpr float head_square_kept = 0.99F;
constexpr int head_batch = 128;
// A larger error pulls no harder, so that a few wild labels do not outweigh the rest.
constexpr float largest_error = 8.0F / output_discs;

template <class Integer>
Integer rounded(float value, int one, int largest) {
    return static_cast<Integer>(std::clamp<long>(std::lrint(value * one), -largest, largest));
}

}  // namespace

Learner::Learner(const Network& network) : row_squares_(row_count, first_row_square) {
    for (int row = 0; row < row_count; ++row)
        for (int lane = 0; lane < row_width; ++lane)
            rows_[row].set(lane, static_cast<float>(network.rows[row][lane]) / signal_one);
    for (int stage = 0; stage < head_count; ++stage) {
        const Network::Head& from = network.heads[stage];
        Head& head = stages_[stage].weights;
        constexpr float per_weight = 1.0F / weight_one;
        for (int unit = 0; unit < hidden_width; ++unit) {
            for (int input = 0; input < pooled_width; ++input)
                head.hidden[input].set(unit, from.hidden[input / 2][unit][input % 2] * per_weight);
            head.hidden_bias.set(unit, static_cast<float>(from.hidden_bias[unit]) / signal_one);
            head.from_hidden.set(unit, from.from_hidden[unit] * per_weight);
        }
        for (int input = 0; input < pooled_width; ++input)
            head.from_pooled[input / row_width].set(input % row_width, from.from_pooled[input] * per_weight);
        stages_[stage].squares.fill(head_batch);  // far too large, so that the first steps are short
    }
}

void Learner::write(Network& network) const {
    for (int row = 0; row < row_count; ++row) {
        network.rows[row] = network.rows[principal_[row]];
        if (principal_[row] != row) continue;
        for (int lane = 0; lane < row_width; ++lane)
            network.rows[row][lane] = rounded<std::int8_t>(rows_[row][lane], signal_one, INT8_MAX);
    }
    const auto weight = [](float value) { return rounded<std::int16_t>(value, weight_one, largest_weight); };
    for (int stage = 0; stage < head_count; ++stage) {
        const Head& head = stages_[stage].weights;
        Network::Head& into = network.heads[stage];
        for (int unit = 0; unit < hidden_width; ++unit) {
            for (int input = 0; input < pooled_width; ++input)
                into.hidden[input / 2][unit][input % 2] = weight(head.hidden[input][unit]);
            into.hidden_bias[unit] =
                rounded<std::int16_t>(head.hidden_bias[unit], signal_one, largest_weight);
            into.from_hidden[unit] = weight(head.from_hidden[unit]);
        }
        for (int input = 0; input < pooled_width; ++input)
            into.from_pooled[input] = weight(head.from_pooled[input / row_width][input % row_width]);
    }
}

void Learner::loosen() {
    for (float& square : row_squares_) square = std::lerp(first_row_square, square, row_square_kept);
}

double Learner::learn(std::span<const Sample> samples, float rate) {
    rate_ = rate;
    if (search::best_simd() >= search::Simd::avx2)
        return Avx2::call<&Learner::learn_all<Avx2>>(this, samples);
    return learn_all<Portable>(samples);
}

template <class Cpu>
double Learner::learn_all(std::span<const Sample> samples) {
    if (samples.empty()) return 0;
    double squares = 0;
    // The next sample's rows come from memory while this one is learnt.
    Inputs next = inputs_of<Cpu>(samples.front().board);
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const Inputs inputs = next;
        if (index + 1 < samples.size()) next = inputs_of<Cpu>(samples[index + 1].board);
        const float error = learn_one(samples[index], inputs);
        squares += error * error;
    }
    return std::sqrt(squares / samples.size()) * output_discs;
}

template <class Cpu>
Learner::Inputs Learner::inputs_of(const Board& board) const {
    const Bitboard own_moves = Cpu::moves(board);
    const Bitboard enemy_moves = Cpu::moves(board.after_pass());
    const Contents contents = row_sums_.contents(board, own_moves, enemy_moves);
    Inputs inputs{.context = context_of(board, own_moves, enemy_moves)};
#pragma GCC unroll 64
    for (std::size_t lane = 0; lane < contents.size(); ++lane) {
        inputs.shapes[lane] = principal_[blocks[lane / turns].first_row + contents[lane]];
        __builtin_prefetch(&rows_[inputs.shapes[lane]]);
        __builtin_prefetch(&row_squares_[inputs.shapes[lane]]);
    }
    return inputs;
}

float Learner::learn_one(const Sample& sample, const Inputs& inputs) {
    const auto region_of = [](int block) { return static_cast<int>(blocks[block].shape.region); };
    std::array<std::array<Lanes, turns>, region_count> sums;
    Pooled pooled;
#pragma GCC unroll 2
    for (int region = 0; region < region_count; ++region) {
        Lanes context{};
        for (const int row : inputs.context) context.add(rows_[row + region * context_rows]);
        Lanes total{};
        for (int turn = 0; turn < turns; ++turn) {
            Lanes sum{context.low, context.high};
#pragma GCC unroll 16
            for (int block = 0; block < block_count; ++block)
                if (region_of(block) == region) sum.add(rows_[inputs.shapes[block * turns + turn]]);
            total.add(sum.gated_by(sum));
            sums[region][turn] = {sum.low, sum.high};
        }
        pooled[region] = {total.low, total.high};
    }

    const float error = learn_head(stages_[count(sample.board.empty()) / empties_per_head], pooled,
                                   sample.margin / output_discs);

#pragma GCC unroll 2
    for (int region = 0; region < region_count; ++region) {
        Lanes total{};
        for (int turn = 0; turn < turns; ++turn) {
            const Lanes gradient = pooled[region].gated_by(sums[region][turn]);
            const float square = gradient.dot(gradient);
#pragma GCC unroll 16
            for (int block = 0; block < block_count; ++block)
                if (region_of(block) == region)
                    step_row(inputs.shapes[block * turns + turn], gradient, square);
            total.add(gradient);
        }
        for (const int row : inputs.context) step_row(row + region * context_rows, total, total.dot(total));
    }
    return error;
}

// Returns the error, and replaces `pooled` with its gradient.
float Learner::learn_head(Stage& stage, Pooled& pooled, float target) {
    const Head& head = stage.weights;
    const auto inputs = std::bit_cast<std::array<float, pooled_width>>(pooled);
    Lanes hidden{head.hidden_bias.low, head.hidden_bias.high};
    for (int input = 0; input < pooled_width; ++input) hidden.add(head.hidden[input], inputs[input]);
    hidden = hidden.gated_by(hidden);
    float error = hidden.dot(head.from_hidden) - target;
    for (int region = 0; region < region_count; ++region)
        error += pooled[region].dot(head.from_pooled[region]);
    const float pull = std::clamp(error, -largest_error, largest_error);

    Lanes hidden_pull{};
    hidden_pull.add(head.from_hidden.gated_by(hidden), pull);
    stage.gradient.from_hidden.add(hidden, pull);
    stage.gradient.hidden_bias.add(hidden_pull);
    std::array<float, pooled_width> pulls;
    for (int input = 0; input < pooled_width; ++input) {
        stage.gradient.hidden[input].add(hidden_pull, inputs[input]);
        pulls[input] = head.hidden[input].dot(hidden_pull);
    }
    for (int region = 0; region < region_count; ++region)
        stage.gradient.from_pooled[region].add(pooled[region], pull);
    pooled = std::bit_cast<Pooled>(pulls);
    for (int region = 0; region < region_count; ++region) pooled[region].add(head.from_pooled[region], pull);
    if (++stage.batched == head_batch) step_head(stage);
    return error;
}

void Learner::step_head(Stage& stage) const {
    constexpr float tiny = 1e-6F;
    auto weights = std::bit_cast<FlatHead>(stage.weights);
    const auto gradient = std::bit_cast<FlatHead>(stage.gradient);
    for (std::size_t index = 0; index < weights.size(); ++index) {
        float& square = stage.squares[index];
        square = head_square_kept * square + (1 - head_square_kept) * gradient[index] * gradient[index];
        weights[index] -= rate_ * head_rate * gradient[index] / std::sqrt(square + tiny);
    }
    stage.weights = std::bit_cast<Head>(weights);
    stage.gradient = Head{};
    stage.batched = 0;
}

void Learner::step_row(int row, const Lanes& gradient, float square) {
    row_squares_[row] += square;
    rows_[row].add(gradient, -rate_ * row_rate / std::sqrt(row_squares_[row]));
}

// The stages start alike, so that they come to read the rows in like ways.
std::unique_ptr<Network> untrained_network(Random& random) {
    const auto noise = [&](int most) { return static_cast<std::int16_t>(random.below(2 * most + 1) - most); };
    auto network = std::make_unique<Network>();
    Network::Head head{};
    for (auto& pair : head.hidden)
        for (auto& unit : pair) unit = {noise(weight_one / 4), noise(weight_one / 4)};
    for (std::int16_t& weight : head.from_hidden) weight = noise(weight_one / 4);
    for (std::int16_t& weight : head.from_pooled) weight = noise(weight_one / 8);
    network->heads.fill(head);
    // A unit that is cut off at zero everywhere would never learn.
    for (int row = first_context_row; row < row_count; ++row) network->rows[row].fill(signal_one / 32);
    return network;
}

}  // namespace qiguan::othello
