#include "search/softmax_choice.h"

#include <algorithm>
#include <cmath>

namespace qiguan::search {

void softmax_choice(std::vector<PrincipalVariation>& lines, double temperature, Random& random) {
    if (lines.empty() || temperature <= 0) return;
    const double best = lines.front().score.lead.value_or(0);
    const auto weight = [&](const PrincipalVariation& line) {
        return std::exp((line.score.lead.value_or(0) - best) / temperature);
    };
    double total = 0;
    for (const PrincipalVariation& line : lines) total += weight(line);

    double left = random.fraction() * total;
    const auto chosen = std::ranges::find_if(
        lines, [&](const PrincipalVariation& line) { return (left -= weight(line)) < 0; });
    if (chosen != lines.end()) std::rotate(lines.begin(), chosen, chosen + 1);
}

double expectation_of(double lead, double scale) {
    return 1 / (1 + std::exp(-lead / scale));
}

}  // namespace qiguan::search
