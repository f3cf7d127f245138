#include "games/xiangqi/train/self_play.h"

#include <cmath>
#include <ctime>

#include "games/xiangqi/engine/iterative_deepening.h"

namespace qiguan::xiangqi::train {
namespace {

constexpr std::uint64_t overrun = 8;  // an iteration is abandoned at this many times the node limit
constexpr std::uint64_t nodes_in_a_megabyte = 20'000;

// Adjudication: clearly won or drawn games are cut short, except for a few from which it learns to finish.
constexpr double finished_share = 0.15;
constexpr int won_score = 900;
constexpr int won_plies = 6;
constexpr int drawn_score = 40;
constexpr int drawn_quiet_plies = 24;
constexpr int stale_quiet_plies = 60;

// Of CPU time, so that a busy machine favours neither player.
std::int64_t thread_microseconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1'000'000 + time.tv_nsec / 1000;
}

}  // namespace

Player::Player(const Weights* weights, Effort effort, const Tuning& tuning) : effort_(effort) {
    if (weights != nullptr)
        shared_.emplace(Network{*weights}, 1 + effort.amount / nodes_in_a_megabyte, tuning);
}

std::vector<RootMove> Player::rank_moves(const History& history, std::size_t lines) {
    search::Limiter limiter({.nodes = overrun * effort_.amount}, {}, {}, 1);
    const auto deepened = [&](Search&& search) {
        const auto meter = [&] {
            return effort_.unit == Effort::Unit::nodes ? static_cast<std::int64_t>(search.nodes())
                                                       : thread_microseconds();
        };
        const std::int64_t start = meter();
        credit_ += effort_.amount;
        search.list_root_moves();
        for (int depth = 1;
             search.deepen(depth, lines, {}) && 2 * (meter() - start) < credit_ && depth < deepest_iteration;)
            ++depth;
        credit_ -= meter() - start;
        return search.root_moves();
    };
    if (!shared_) return deepened(ClassicSearch(history, classic_table_, limiter));
    shared_->table.advance_age();
    return deepened(NeuralSearch(history, *shared_, limiter));
}

GameRecord play_game(const Position& start, const PerColor<Player*>& players, double random_share,
                     Random& random) {
    GameRecord game{start};
    const bool to_the_end = random.fraction() < finished_share;
    History history(start);
    const Position& position = history.position();
    std::optional<Color> winner;
    for (int plies_won = 0;;) {
        if (const auto outcome = history.outcome()) {
            if (outcome->winner) winner = color_of(*outcome->winner);
            break;
        }
        const RootMove best = players[position.turn()]->rank_moves(history).front();
        const bool is_random = random.fraction() < random_share;
        const Move move = is_random ? random.pick(legal_moves(position)) : best.line.front();
        game.moves.push_back({move, best.score, is_random});

        plies_won = std::abs(best.score) >= won_score ? plies_won + 1 : 0;
        if (is_mate(best.score) || (plies_won >= won_plies && !to_the_end)) {
            winner = best.score > 0 ? position.turn() : other(position.turn());
            break;
        }
        const bool level = std::abs(best.score) < drawn_score;
        if (plies_won == 0 &&
            position.plies_since_capture() >= (level ? drawn_quiet_plies : stale_quiet_plies))
            break;
        history.play(move);
    }
    if (winner) game.red_points = *winner == red ? 1 : 0;
    return game;
}

}  // namespace qiguan::xiangqi::train
