#include "games/xiangqi/train/samples.h"

#include <ranges>

#include "games/xiangqi/engine/score.h"
#include "games/xiangqi/network/weights.h"
#include "search/softmax_choice.h"

namespace qiguan::xiangqi::train {
namespace {

constexpr double hindsight = 0.75;  // the weight of each later ply against the one before it
constexpr double result_weight = 0.04;

}  // namespace

std::optional<Sample> sample_of(const Position& position, double expectation) {
    Sample sample{static_cast<float>(expectation), static_cast<std::uint8_t>(stage_of(position))};
    const Activities activities = activities_of(position);
    if (activities.size() > sample.activities.size()) return std::nullopt;
    const int view = position.turn() == red ? 0 : view_count / 2;
    for (const Square square : Squares(position.pieces()))
        sample.placements[sample.placements_used++] =
            placement_in_view(placement_of(position.at(square), square), view);
    for (const std::uint8_t activity : activities)
        sample.activities[sample.activities_used++] = activity_in_view(activity, view);
    return sample;
}

void add_samples(std::vector<Sample>& samples, const Playout& playout) {
    Position position = playout.start;
    std::vector<Step> steps;
    steps.reserve(playout.turns.size());
    for (const Turn& turn : playout.turns) steps.push_back(position.play(turn.move));

    // From the end backwards, and for Red.
    double future = playout.red_points;
    double result = playout.red_points;
    for (const Turn& turn : std::views::reverse(playout.turns)) {
        const Step step = steps.back();
        steps.pop_back();
        position.undo(step);
        const bool by_red = position.turn() == red;
        const double searched = search::expectation_of(by_red ? turn.score : -turn.score, score_one);
        if (turn.strays) future = result = searched;
        future = hindsight * future + (1 - hindsight) * searched;
        if (turn.strays || step.taken || position.in_check() || is_decisive(turn.score)) continue;
        const double label = result_weight * result + (1 - result_weight) * future;
        if (const auto sample = sample_of(position, by_red ? label : 1 - label)) samples.push_back(*sample);
    }
}

}  // namespace qiguan::xiangqi::train
