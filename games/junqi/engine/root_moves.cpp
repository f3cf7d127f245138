#include "games/junqi/engine/root_moves.h"

#include <algorithm>

#include "core/base/random.h"
#include "games/junqi/rules/notation.h"
#include "search/softmax_choice.h"

namespace qiguan::junqi {
namespace {

// The lead, in points, that wins about three games in four.
constexpr double lead_scale = 80;
// No iteration is begun after this share of the time, since it would not end. One takes about as long as
// all before it, but in dark mode ten times as long.
constexpr double time_share = 0.4;
constexpr double dark_time_share = 0.1;
constexpr double clear_choice_haste = 4;
constexpr int steady_enough = 3;
constexpr float decisive_lead = 250;

PrincipalVariation line_of(const Candidate& candidate) {
    PrincipalVariation line{
        {text_of(candidate.move)},
        {.expectation = search::expectation_of(candidate.lead, lead_scale), .lead = candidate.lead}};
    for (const Move reply : candidate.replies) line.actions.push_back(text_of(reply));
    if (candidate.mate)
        line.score = {
            .expectation = *candidate.mate > 0 ? 1.0 : 0.0, .lead = candidate.lead, .mate = candidate.mate};
    return line;
}

}  // namespace

void Ranking::sort() {
    std::ranges::stable_sort(candidates, std::greater{}, &Candidate::lead);
}

void Ranking::deepen(Ranking deeper) {
    const bool is_steady = depth > 0 && deeper.candidates.front().move == candidates.front().move;
    deeper.steady_iterations = is_steady ? steady_iterations + 1 : 0;
    *this = std::move(deeper);
}

Ranking Task::unranked() const {
    Ranking ranking;
    for (const Move move : state.moves()) ranking.candidates.push_back({.move = move});
    Random(seed).shuffle(ranking.candidates);
    return ranking;
}

bool Task::may_deepen(const Ranking& ranking) const {
    if (const auto allowed = limiter.time_allowed()) {
        const bool is_clear = ranking.steady_iterations >= steady_enough ||
                              std::abs(ranking.candidates.front().lead) > decisive_lead;
        const double share =
            (state.dossier() ? dark_time_share : time_share) / (is_clear ? clear_choice_haste : 1);
        if (ranking.candidates.size() == 1 || limiter.elapsed() > *allowed * share) return false;
    }
    return limiter.may_deepen(ranking.depth + 1, ranking.nodes);
}

void Task::report(const Ranking& ranking) const {
    if (progress && limiter.time_to_report()) progress(analysis_of(ranking));
}

Analysis Task::analysis_of(const Ranking& ranking) const {
    Analysis analysis{.depth = ranking.depth, .nodes = ranking.nodes};
    for (const Candidate& candidate : ranking.candidates)
        if (analysis.lines.size() < lines || candidate.move == also_score)
            analysis.lines.push_back(line_of(candidate));
    return analysis;
}

}  // namespace qiguan::junqi
