// Plays a Xiangqi level against a model of a beginner, to show how gentle it is:
//     build/bench/xiangqi_beginner LEVEL GAMES
// The beginner knows no strategy. It mates in one, takes what is offered, likes to check and to go forward,
// and on one move in five does not look whether a piece of its own is left to be taken.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "games/xiangqi/engine/material.h"
#include "games/xiangqi/game.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/move_writer.h"
#include "games/xiangqi/rules/movegen.h"
#include "games/xiangqi/xiangqi.h"

namespace qiguan::xiangqi {
namespace {

constexpr double beginner_carelessness = 0.2;
constexpr int beginner_whim = 30;
constexpr int liking_for_attack = 15;

int worst_loss(const Position& position) {
    int loss = 0;
    for (const Move capture : legal_moves(position, position.pieces()))
        loss = std::max(loss, static_exchange(position, capture));
    return loss;
}

Move beginners_move(const History& history, Random& random) {
    const bool careful = random.fraction() >= beginner_carelessness;
    std::pair best{INT32_MIN, Move{}};
    for (const Move move : legal_moves(history.position())) {
        Position position = history.position();
        const auto [role, side] = position.at(move.from);
        const Chessman captured = position.play(move).captured;
        if (legal_moves(position).empty()) return move;
        if (!history.warning(move).empty()) continue;
        const bool advances = role >= horse && rank_for(side, move.to) > rank_for(side, move.from);
        const int appeal =
            (captured ? role_values[captured.role] : 0) - (careful ? worst_loss(position) : 0) +
            (advances || position.in_check() ? liking_for_attack : 0) + random.below(beginner_whim);
        if (appeal > best.first) best = {appeal, move};
    }
    return best.second ? best.second : legal_moves(history.position())[0];
}

std::optional<Team> winner_against_beginner(Engine& engine, const SearchLimits& limits, Seat beginner) {
    XiangqiGame game(*read_fen(start_fen));
    Random random(limits.seed);
    for (Status status = game.status(); !status.outcome; status = game.status()) {
        const std::string move =
            status.turn == beginner
                ? write_iccs(beginners_move(game.history(), random))
                : engine.think(game, status.turn, limits, {}, {})->lines.front().actions.front();
        if (!game.apply(status.turn, move)) return team_of(other(color_of(status.turn)));
    }
    return game.status().outcome->winner;
}

}  // namespace
}  // namespace qiguan::xiangqi

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan;
    const auto level = count == 3 ? parse_int(words[1]) : std::nullopt;
    const auto games = count == 3 ? parse_unsigned(words[2]) : std::nullopt;
    if (!level || !games) {
        fmt::print(stderr, "usage: xiangqi_beginner LEVEL GAMES\n");
        return 2;
    }
    const auto engine = xiangqi::kind().engines.front().create({});
    std::uint64_t wins = 0;
    std::uint64_t draws = 0;
    for (std::uint64_t index = 0; index < *games; ++index) {
        const Seat beginner = seat_of(both_colors[index % 2]);
        const auto winner =
            xiangqi::winner_against_beginner(*engine, {.level = level, .seed = index}, beginner);
        wins += winner == team_of(color_of(beginner)) ? 1 : 0;
        draws += winner ? 0 : 1;
    }
    fmt::print("the beginner against level {}: +{} ={} -{}\n", *level, wins, draws, *games - wins - draws);
}
