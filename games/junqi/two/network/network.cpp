#include "games/junqi/two/network/network.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "search/cpu.h"

namespace qiguan::junqi {
namespace {

constexpr float surest_value = 0.9995F;

// A layer in registers.
template <class Layer, class Cpu>
struct Registers {
    using Lanes = search::Vector<float, Cpu>;
    static constexpr std::size_t lane_count = sizeof(Lanes) / sizeof(float);
    static constexpr std::size_t count = sizeof(Layer) / sizeof(Lanes);

    void add(const Layer& terms, float scale) {
#pragma GCC unroll 16
        for (std::size_t index = 0; index < count; ++index) {
            Lanes some;
            std::memcpy(&some, &terms[index * lane_count], sizeof some);
            lanes[index] += scale * some;
        }
    }

    void rectify() {
        for (Lanes& some : lanes) some = some > 0 ? some : 0;
    }

    float dot(const Layer& weights) const {
        Lanes sum{};
        for (std::size_t index = 0; index < count; ++index) {
            Lanes some;
            std::memcpy(&some, &weights[index * lane_count], sizeof some);
            sum += lanes[index] * some;
        }
        return search::sum_of_lanes(sum);
    }

    void store(Layer& layer) const {
#pragma GCC unroll 16
        for (std::size_t index = 0; index < count; ++index) {
            const Lanes some = lanes[index];
            std::memcpy(&layer[index * lane_count], &some, sizeof some);
        }
    }

    Lanes lanes[count]{};
};

}  // namespace

float lead_of_value(float value) {
    return 2 * lead_scale * std::atanh(std::clamp(value, -surest_value, surest_value));
}

Network::Network(Mode for_mode) : mode(for_mode), rows(input_tables(mode).back().end()) {}

void Network::accumulate(FirstLayer& sums, const Inputs& inputs) const {
    search::dispatch(search::best_simd(), [&]<class Cpu>(Cpu) {
        Registers<FirstLayer, Cpu> total;
        total.add(sums, 1);
        for (const auto [index, weight] : inputs) total.add(rows[index], weight);
        total.store(sums);
    });
}

float Network::lead(const FirstLayer& sums, float material_lead) const {
    const float logit = search::dispatch(search::best_simd(), [&]<class Cpu>(Cpu) {
        Registers<FirstLayer, Cpu> first;
        first.add(sums, 1);
        first.add(head.bias, 1);
        first.rectify();
        FirstLayer active;
        first.store(active);
        // Two sums, so that each addition need not wait for the last.
        Registers<SecondLayer, Cpu> even;
        Registers<SecondLayer, Cpu> odd;
        for (int unit = 0; unit < first_layer_units; unit += 2) {
            even.add(head.second[unit], active[unit]);
            odd.add(head.second[unit + 1], active[unit + 1]);
        }
        SecondLayer half;
        odd.store(half);
        even.add(half, 1);
        even.add(head.second_bias, 1);
        even.rectify();
        return first.dot(head.direct) + even.dot(head.output);
    });
    return lead_scale * logit + head.material * material_lead;
}

}  // namespace qiguan::junqi
