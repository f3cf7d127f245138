#include "games/xiangqi/train/self_play.h"

#include <cmath>

#include "games/xiangqi/engine/iterative_deepening.h"
#include "games/xiangqi/rules/fen.h"

namespace qiguan::xiangqi::train {
namespace {

constexpr std::uint64_t overrun = 8;  // an iteration is abandoned at this many times the node limit
constexpr std::uint64_t nodes_in_a_megabyte = 20'000;

constexpr double removal_share = 0.25;
constexpr int fewest_random_plies = 2;
constexpr int most_random_plies = 8;

// Adjudication: clearly won or drawn games are cut short, except for a few from which it learns to finish.
constexpr double finished_share = 0.15;
constexpr int won_score = 900;
constexpr int won_plies = 6;
constexpr int drawn_score = 40;
constexpr int drawn_quiet_plies = 24;
constexpr int stale_quiet_plies = 60;

// Removes pieces, mostly the same from both sides, so that most such games are still balanced.
Position with_pieces_removed(const Position& full, Random& random) {
    const double loss = 0.15 + 0.55 * random.fraction();
    Position position;
    for (const Square square : Squares(full.pieces(red))) {
        const Role role = full.at(square).role;
        const bool goes = random.fraction() < loss;
        for (const Color side : both_colors)
            if (role == general || goes == (random.fraction() < 0.08))
                position.put(square_at(file_of(square), rank_for(side, square)), {role, side});
    }
    return position;
}

}  // namespace

Player::Player(const Network* network, std::uint64_t nodes) : nodes_(nodes) {
    if (network != nullptr) shared_.emplace(*network, 1 + nodes / nodes_in_a_megabyte);
}

std::vector<RootMove> Player::rank_moves(const History& history, std::size_t lines) {
    search::Limiter limiter({.nodes = overrun * nodes_}, {}, {}, 1);
    const auto deepened = [&](Search&& search) {
        search.list_root_moves();
        for (int depth = 1;
             search.deepen(depth, lines, {}) && search.nodes() < nodes_ && depth < deepest_iteration;)
            ++depth;
        return search.root_moves();
    };
    if (!shared_) return deepened(ClassicSearch(history, classic_table_, limiter));
    shared_->advance_age();
    return deepened(NeuralSearch(history, *shared_, limiter));
}

Position random_start(Random& random) {
    static const Position full = *read_fen(start_fen);
    for (;;) {
        const Position position =
            random.fraction() < removal_share ? with_pieces_removed(full, random) : full;
        if (!check_position(position)) continue;
        History history(position);
        for (int plies = fewest_random_plies + random.below(most_random_plies - fewest_random_plies + 1);
             plies > 0 && !history.outcome(); --plies)
            history.play(random.pick(legal_moves(history.position())));
        if (!history.outcome()) return history.position();
    }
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
