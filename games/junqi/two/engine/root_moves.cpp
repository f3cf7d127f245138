#include "games/junqi/two/engine/root_moves.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "core/base/random.h"
#include "games/junqi/two/rules/notation.h"
#include "search/softmax_choice.h"

namespace qiguan::junqi {
namespace {

// After this share of the time, no iteration starts if the move is clear.
constexpr double clear_move_share = 0.5;
constexpr int stable_enough = 4;
constexpr float decisive_lead = 250;

PrincipalVariation line_of(const RootMove& root_move) {
    PrincipalVariation line{
        {text_of(root_move.move)},
        {.expectation = search::expectation_of(root_move.lead, lead_scale), .lead = root_move.lead}};
    for (const Move reply : root_move.replies) line.actions.push_back(text_of(reply));
    if (root_move.mate)
        line.score = {
            .expectation = *root_move.mate > 0 ? 1.0 : 0.0, .lead = root_move.lead, .mate = root_move.mate};
    return line;
}

}  // namespace

void RootMoves::sort() {
    std::ranges::stable_sort(moves, std::greater{}, &RootMove::lead);
}

void RootMoves::deepen(RootMoves deeper) {
    const bool is_stable = depth > 0 && deeper.moves.front().move == moves.front().move;
    deeper.stable_iterations = is_stable ? stable_iterations + 1 : 0;
    *this = std::move(deeper);
}

RootMoves SearchRequest::shuffled_moves() const {
    RootMoves root_moves;
    for (const Move move : state.moves()) root_moves.moves.push_back({.move = move});
    Random(seed).shuffle(root_moves.moves);
    return root_moves;
}

bool SearchRequest::may_deepen(const RootMoves& root_moves) const {
    if (const auto allowed = limiter.time_allowed()) {
        const bool is_clear = root_moves.stable_iterations >= stable_enough ||
                              std::abs(root_moves.moves.front().lead) > decisive_lead;
        if (root_moves.moves.size() == 1 || (is_clear && limiter.elapsed() > *allowed * clear_move_share))
            return false;
    }
    return limiter.may_deepen(root_moves.depth + 1, root_moves.nodes);
}

void SearchRequest::report(const RootMoves& root_moves) const {
    if (progress && limiter.time_to_report()) progress(analysis_of(root_moves));
}

Analysis SearchRequest::analysis_of(const RootMoves& root_moves) const {
    Analysis analysis{.depth = root_moves.depth, .nodes = root_moves.nodes};
    for (const RootMove& root_move : root_moves.moves)
        if (analysis.lines.size() < lines || root_move.move == also_score)
            analysis.lines.push_back(line_of(root_move));
    return analysis;
}

}  // namespace qiguan::junqi
