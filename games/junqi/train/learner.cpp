#include "games/junqi/train/learner.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "train/fit.h"

namespace qiguan::junqi {
namespace {

using train::add_to;
using train::flat;

constexpr float row_decay = 0.1F;
constexpr float row_epsilon = 0.03F;
constexpr float head_decay = 0.02F;
constexpr float shared_rate = 0.5F;

std::vector<std::vector<int>> groups_of(Mode mode) {
    std::vector<std::vector<int>> groups;
    for (const InputTable& table : input_tables(mode))
        for (int grid = 0; grid < table.grids && table.rows > 1; ++grid) {
            const std::size_t first = groups.size();
            groups.resize(first + table.rows + table.columns);
            for (int row = 0; row < table.rows; ++row)
                for (int column = 0; column < table.columns; ++column)
                    for (const int group : {row, table.rows + column})
                        groups[first + group].push_back(table(grid, row, column));
        }
    return groups;
}

std::span<float> flat_rows(std::vector<Network::Row>& rows) {
    return {rows.front().data(), rows.size() * first_layer_units};
}

template <class Layer>
float dot(const Layer& one, const Layer& two) {
    return std::inner_product(one.begin(), one.end(), two.begin(), 0.0F);
}

struct ForwardPass {
    ForwardPass(const Network& network, const Sample& sample)
        : first(network.head.bias), second(network.head.second_bias) {
        const Network::Head& head = network.head;
        for (const auto [index, weight] : sample.inputs) add_to(first, network.rows[index], weight);
        for (float& unit : first) unit = std::max(unit, 0.0F);
        for (int unit = 0; unit < first_layer_units; ++unit) add_to(second, head.second[unit], first[unit]);
        for (float& unit : second) unit = std::max(unit, 0.0F);
        value = value_of_lead(lead_scale * (dot(first, head.direct) + dot(second, head.output)) +
                              head.material * sample.material_lead);
    }

    FirstLayer first;
    SecondLayer second;
    float value;
};

}  // namespace

// Its output layers are zero, so it starts by counting material alone.
Network untrained_network(Mode mode, Random& random) {
    const auto scatter = [&](std::span<float> weights, double spread) {
        for (float& weight : weights) weight += static_cast<float>(spread * (2 * random.fraction() - 1));
    };
    Network network(mode);
    scatter(flat_rows(network.rows), 0.03);
    scatter(flat(network.head.second), 0.2);
    network.head.bias.fill(0.1F);
    network.head.second_bias.fill(0.1F);
    network.head.material = 1;
    std::ranges::fill(flat(network.habits.attack_chances), 0.1F);
    return network;
}

Learner::Learner(Network& network)
    : network_(network),
      gradient_(network.mode),
      row_optimiser_(flat_rows(network.rows).size(), row_epsilon),
      head_optimiser_(flat(network.head).size()),
      groups_(groups_of(network.mode)),
      group_optimiser_(groups_.size() * first_layer_units, row_epsilon) {}

void Learner::learn(std::span<const Sample> batch, double rate) {
    for (const Sample& sample : batch) add_gradient(sample);
    const auto pace = static_cast<float>(rate);
    step_shared_rows(pace * shared_rate);
    row_optimiser_.step(flat_rows(network_.rows), flat_rows(gradient_.rows), pace, row_decay);
    head_optimiser_.step(flat(network_.head), flat(gradient_.head), pace, head_decay);
}

double Learner::error(std::span<const Sample> samples) const {
    double total = 0;
    for (const Sample& sample : samples)
        total += std::pow(ForwardPass(network_, sample).value - sample.value, 2);
    return total / static_cast<double>(samples.size());
}

void Learner::add_gradient(const Sample& sample) {
    const Network::Head& head = network_.head;
    Network::Head& slopes = gradient_.head;
    const ForwardPass pass(network_, sample);
    const float slope = (pass.value - sample.value) / 2;  // of the loss, by the logit
    slopes.material += slope * sample.material_lead / lead_scale;
    add_to(slopes.direct, pass.first, slope);
    add_to(slopes.output, pass.second, slope);

    SecondLayer second;
    for (int unit = 0; unit < second_layer_units; ++unit)
        second[unit] = pass.second[unit] > 0 ? slope * head.output[unit] : 0;
    add_to(slopes.second_bias, second);
    FirstLayer first{};
    for (int unit = 0; unit < first_layer_units; ++unit) {
        if (pass.first[unit] == 0) continue;
        add_to(slopes.second[unit], second, pass.first[unit]);
        first[unit] = slope * head.direct[unit] + dot(second, head.second[unit]);
    }
    add_to(slopes.bias, first);
    for (const auto [index, weight] : sample.inputs) add_to(gradient_.rows[index], first, weight);
}

// As if each group had a row of its own that is added to all of its inputs'.
void Learner::step_shared_rows(float rate) {
    std::vector<Network::Row> slopes(groups_.size());
    std::vector<Network::Row> changes(groups_.size());
    for (std::size_t group = 0; group < groups_.size(); ++group)
        for (const int index : groups_[group]) add_to(slopes[group], gradient_.rows[index]);
    group_optimiser_.step(flat_rows(changes), flat_rows(slopes), rate, 0);
    for (std::size_t group = 0; group < groups_.size(); ++group)
        for (const int index : groups_[group]) add_to(network_.rows[index], changes[group]);
}

}  // namespace qiguan::junqi
