#include "tui/play/estimate.h"

#include <cmath>
#include <cstddef>

namespace qiguan::tui {

Message describe_score(const Score& score, const Message& own_side, const Message& other_side) {
    constexpr double slight = 0.08;
    constexpr double clear = 0.22;
    constexpr double decisive = 0.42;
    const Message& leader = score.expectation >= 0.5 ? own_side : other_side;
    if (score.mate)
        return msg("{0} wins in {1}", *score.mate > 0 ? own_side : other_side, std::abs(*score.mate));
    const double edge = std::abs(score.expectation - 0.5);
    if (edge < slight) return msg("about even");
    if (edge < clear) return msg("{0} is a little ahead", leader);
    return edge < decisive ? msg("{0} is ahead", leader) : msg("{0} is winning", leader);
}

Message describe_lead(const Analysis& analysis, const Message& own_side, const Message& other_side) {
    const Score& score = analysis.lines.front().score;
    if (analysis.ownership.empty() || !score.lead) return describe_score(score, own_side, other_side);
    const long points = std::lround(std::abs(*score.lead));
    if (points < 2) return msg("about even");
    return msg("{0} leads by about {1} points", *score.lead > 0 ? own_side : other_side, points);
}

void show_ownership(Scene& scene, const std::vector<float>& ownership) {
    constexpr float sure_ownership = 0.4F;
    if (ownership.size() != scene.cells.size()) return;
    for (std::size_t index = 0; index < ownership.size(); ++index) {
        Cell& cell = scene.cells[index];
        const Seat owner = ownership[index] > 0 ? Seat::first : Seat::second;
        if (std::abs(ownership[index]) >= sure_ownership && (!cell.piece || cell.piece->army != owner))
            cell.territory = owner;
    }
}

}  // namespace qiguan::tui
