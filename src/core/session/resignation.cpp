#include "core/session/resignation.h"

#include <algorithm>

namespace qiguan {
namespace {

constexpr double hopeless_expectation = 0.03;
constexpr double hopeless_big_leads = 2;
constexpr int hopeless_moves_to_resign = 3;
// An opponent who is this near to mate has earned the pleasure of giving it.
constexpr int near_mate = 3;

}  // namespace

bool ResignPolicy::gives_up(const GameKind& kind, const Player& player, const Analysis& analysis) {
    // An outside engine that resigns without a word has named no move to play instead.
    if (!analysis.scored) return analysis.resigns;
    if (kind.has_allies() || (!player.move_time && player.level < lowest_resigning_level)) return false;

    // Only ground that was lost counts, so that a side which gave a handicap plays on.
    const Score& score = analysis.lines.front().score;
    if (!first_lead_) first_lead_ = std::min(score.lead.value_or(0), 0.0);
    const bool is_hopeless = score.mate
                                 ? *score.mate < -near_mate
                                 : score.expectation < hopeless_expectation && score.lead &&
                                       *score.lead <= *first_lead_ - hopeless_big_leads * kind.big_lead;
    hopeless_moves_ = is_hopeless ? hopeless_moves_ + 1 : 0;
    return analysis.resigns || hopeless_moves_ >= hopeless_moves_to_resign;
}

}  // namespace qiguan
