#include "games/xiangqi/train/samples.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <span>

#include "games/xiangqi/engine/score.h"
#include "games/xiangqi/network/weights.h"
#include "search/softmax_choice.h"

namespace qiguan::xiangqi::train {
namespace {

constexpr double td_lambda = 0.68;  // the weight of each later ply against the one before it
constexpr double result_weight = 0.04;
// After the last capture of a drawn game, the result is better evidence: that material made no progress.
constexpr double stalled_result_weight = 0.4;
constexpr int least_stalled_plies = 40;

}  // namespace

Position Sample::position() const {
    Position position;
    for (const int placement : std::span(placements).first(piece_count)) {
        const auto [piece, square] = feature_tables().placements[placement];
        position.put(square, piece);
    }
    position.set_turn(mover);
    return position;
}

Sample sample_of(const Position& position, double expectation, Move best) {
    Sample sample{static_cast<float>(expectation), best, position.turn()};
    for (const Square square : Squares(position.pieces()))
        sample.placements[sample.piece_count++] = feature_tables().placement_of(position.at(square), square);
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
    bool is_stalled = result == 0.5 && position.plies_since_capture() >= least_stalled_plies;
    for (const ScoredMove& turn : std::views::reverse(game.moves)) {
        const PlayedMove played = played_moves.back();
        played_moves.pop_back();
        position.undo(played);
        const bool by_red = position.turn() == red;
        const double searched = search::expectation_of(by_red ? turn.score : -turn.score, score_one);
        is_stalled = is_stalled && !played.captured;
        if (turn.is_random) future = result = searched;
        future = td_lambda * future + (1 - td_lambda) * searched;
        if (turn.is_random || played.captured || position.in_check() || is_decisive(turn.score)) continue;
        const double label = is_stalled ? std::lerp(future, 0.5, stalled_result_weight)
                                        : std::lerp(future, result, result_weight);
        samples.push_back(sample_of(position, by_red ? label : 1 - label, turn.move));
    }
    return {};
}

}  // namespace qiguan::xiangqi::train
