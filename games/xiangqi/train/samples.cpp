#include "games/xiangqi/train/samples.h"

#include <ranges>

#include "games/xiangqi/engine/score.h"
#include "games/xiangqi/network/weights.h"
#include "search/softmax_choice.h"

namespace qiguan::xiangqi::train {
namespace {

constexpr double td_lambda = 0.75;  // the weight of each later ply against the one before it
constexpr double result_weight = 0.04;

}  // namespace

std::optional<Sample> sample_of(const Position& position, double expectation) {
    Sample sample{static_cast<float>(expectation), static_cast<std::uint8_t>(output_bucket(position))};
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

Result<void> add_samples(std::vector<Sample>& samples, std::string_view line) {
    const auto read = read_game(line);
    if (!read) return read.failure();
    const GameRecord& game = *read;
    Position position = game.start;
    std::vector<PlayedMove> played_moves;
    played_moves.reserve(game.moves.size());
    for (const ScoredMove& turn : game.moves) played_moves.push_back(position.play(turn.move));

    // From the end backwards, and for Red.
    double future = game.red_points;
    double result = game.red_points;
    for (const ScoredMove& turn : std::views::reverse(game.moves)) {
        const PlayedMove played = played_moves.back();
        played_moves.pop_back();
        position.undo(played);
        const bool by_red = position.turn() == red;
        const double searched = search::expectation_of(by_red ? turn.score : -turn.score, score_one);
        if (turn.is_random) future = result = searched;
        future = td_lambda * future + (1 - td_lambda) * searched;
        if (turn.is_random || played.captured || position.in_check() || is_decisive(turn.score)) continue;
        const double label = result_weight * result + (1 - result_weight) * future;
        if (const auto sample = sample_of(position, by_red ? label : 1 - label)) samples.push_back(*sample);
    }
    return {};
}

}  // namespace qiguan::xiangqi::train
