// The learnt evaluation, one for each mode. It adds to the material lead what two small layers make of the
// inputs. See docs/dev/junqi-engine.md.
#pragma once

#include <array>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "games/junqi/two/network/habits.h"
#include "games/junqi/two/network/inputs.h"

namespace qiguan::junqi {

inline constexpr int first_layer_units = 64;
inline constexpr int second_layer_units = 32;
using FirstLayer = std::array<float, first_layer_units>;
using SecondLayer = std::array<float, second_layer_units>;

// A lead of this many points multiplies the odds of winning by e, to about three games in four.
inline constexpr float lead_scale = 80;

// A value runs from -1 for a sure loss to 1 for a sure win. Unlike leads, values can be averaged.
inline float value_of_lead(float lead) {
    return std::tanh(lead / (2 * lead_scale));
}
float lead_of_value(float value);

struct Network {
    // Aligned, so that no load spans two cache lines.
    struct alignas(64) Row : FirstLayer {};
    struct Head {
        FirstLayer bias;
        FirstLayer direct;  // to the output, past the second layer
        std::array<SecondLayer, first_layer_units> second;
        SecondLayer second_bias;
        SecondLayer output;
        float material;
    };

    // All weights are zero.
    explicit Network(Mode for_mode);

    // Adds the rows of the inputs to the sums of the first layer, which start at zero.
    void accumulate(FirstLayer& sums, const Inputs& inputs) const;
    // The viewer's lead, in points.
    float lead(const FirstLayer& sums, float material_lead) const;

    Mode mode;
    std::vector<Row> rows;  // for each input
    Head head{};
    Habits habits{};  // of dark mode
};

std::string pack(const Network& network);
Result<Network> unpack_network(Mode mode, std::string_view bytes);
// Unpacked when it is first needed.
const Network& built_in_network(Mode mode);

}  // namespace qiguan::junqi
