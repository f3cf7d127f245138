#include "games/junqi/two/engine/layouts.h"

#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>

#include "games/junqi/common/rules/formations.h"
#include "games/junqi/two/engine/dark_node.h"
#include "games/junqi/two/engine/evaluation.h"
#include "games/junqi/two/rules/setup_phase.h"

namespace qiguan::junqi {
namespace {

constexpr int layout_steps = 800;
constexpr int layout_samples = 256;

// What people find sensible decides where the network cannot tell.
float prior_at(const Layout& layout, int index) {
    return placement_weight({red, layout[index]}, layout_square(red, index));
}

// Metropolis sampling by swaps, from a sensible layout. `lead_with` judges one of Red's.
Layout improved(const std::function<float(const Layout&)>& lead_with, float temperature, Random& random) {
    Layout layout = random_layout(random);
    float lead = lead_with(layout);
    for (int step = 0; step < layout_steps; ++step) {
        const int one = random.below(army_size);
        const int two = random.below(army_size);
        if (layout[one] == layout[two] || !may_start_on({red, layout[one]}, layout_square(red, two)) ||
            !may_start_on({red, layout[two]}, layout_square(red, one)))
            continue;
        const float prior = prior_at(layout, one) * prior_at(layout, two);
        std::swap(layout[one], layout[two]);
        const float prior_ratio = prior_at(layout, one) * prior_at(layout, two) / prior;
        if (const float next = lead_with(layout);
            random.fraction() < prior_ratio * std::exp((next - lead) / temperature))
            lead = next;
        else
            std::swap(layout[one], layout[two]);
    }
    return layout;
}

// The enemy's layout is secret until both are final, so a few sensible ones stand in for it.
Layout open_layout(const Network& network, const Rules& rules, float temperature, Random& random) {
    const std::array enemies{random_layout(random), random_layout(random), random_layout(random),
                             random_layout(random)};
    return improved(
        [&](const Layout& layout) {
            float total = 0;
            bool moves_first = false;
            for (const Layout& enemy : enemies) {
                moves_first = !moves_first;
                total += moves_first ? lead_in(Node(position_of(rules, {layout, enemy})), network)
                                     : -lead_in(Node(position_of(rules, {enemy, layout})), network);
            }
            return total / enemies.size();
        },
        temperature, random);
}

Layout dark_layout(const Network& network, const Rules& rules, float temperature, Random& random) {
    const Deductions deductions(position_of(rules, {starting_layout(), std::nullopt}), blue, true);
    const SampledArmies armies(deductions, network.habits, layout_samples, random.next());
    return improved(
        [&](const Layout& layout) {
            const DarkBoard board(position_of(rules, {layout, std::nullopt}), {}, deductions);
            const Knowledge knowledge(board, armies, armies.all());
            return DarkNode(board, knowledge, network).lead();
        },
        temperature, random);
}

}  // namespace

Layout sample_layout(const Network& network, const Rules& rules, float temperature, Random& random) {
    return (rules.mode == Mode::dark ? dark_layout : open_layout)(network, rules, temperature, random);
}

}  // namespace qiguan::junqi
