#include "core/game/coach.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace qiguan {

double lead_lost(const Mistake& mistake) {
    const double lost = mistake.best.score.lead.value_or(0) - mistake.played.score.lead.value_or(0);
    return std::max(std::round(10 * lost) / 10, 0.0);
}

std::vector<std::string> replies_to(const Mistake& mistake, std::size_t most) {
    std::vector<std::string> replies(mistake.played.actions.begin() + 1, mistake.played.actions.end());
    replies.resize(std::min(most, replies.size()));
    return replies;
}

}  // namespace qiguan
