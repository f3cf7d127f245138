#include "games/xiangqi/train/self_play.h"

#include "games/xiangqi/engine/iterative_deepening.h"
#include "games/xiangqi/rules/fen.h"

namespace qiguan::xiangqi::train {
namespace {

constexpr std::uint64_t overrun = 8;  // a depth that takes this many times the budget is given up
constexpr std::uint64_t nodes_in_a_megabyte = 20'000;

constexpr double thinned_share = 0.25;
constexpr int fewest_random_plies = 2;
constexpr int most_random_plies = 8;

// Games whose result is plain are cut short, but for a few, from which it learns to finish.
constexpr double finished_share = 0.15;
constexpr int won_score = 900;
constexpr int won_plies = 6;
constexpr int drawn_score = 40;
constexpr int drawn_quiet_plies = 24;
constexpr int stale_quiet_plies = 60;

// Pieces mostly go in pairs of a kind, so that most such games are still a contest.
Position thinned(const Position& full, Random& random) {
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

Contestant::Contestant(const Weights* weights, std::uint64_t nodes) : nodes_(nodes) {
    const std::size_t megabytes = 1 + nodes / nodes_in_a_megabyte;
    if (weights == nullptr) {
        classic_table_.emplace(megabytes);
    } else {
        network_ = std::make_unique<Network>(*weights);
        commons_.emplace(*network_, megabytes);
    }
}

std::vector<RootMove> Contestant::rank_moves(const History& history, std::size_t lines) {
    search::Limiter limiter({.nodes = overrun * nodes_}, {}, {}, 1);
    const auto deepened = [&](Search&& search) {
        search.glance();
        for (int depth = 1;
             search.deepen(depth, lines, {}) && search.nodes() < nodes_ && depth < deepest_iteration;)
            ++depth;
        return search.root_moves();
    };
    if (!commons_) return deepened(ClassicSearch(history, *classic_table_, limiter));
    commons_->grow_older();
    return deepened(NeuralSearch(history, *commons_, limiter));
}

Position random_start(Random& random) {
    static const Position full = *read_fen(start_fen);
    for (;;) {
        const Position position = random.fraction() < thinned_share ? thinned(full, random) : full;
        if (!check_position(position)) continue;
        History history(position);
        for (int plies = fewest_random_plies + random.below(most_random_plies - fewest_random_plies + 1);
             plies > 0 && !history.outcome(); --plies)
            history.play(random.pick(legal_moves(history.position())));
        if (!history.outcome()) return history.position();
    }
}

Playout play_out(const Position& start, const PerColor<Contestant*>& contestants, double straying,
                 Random& random) {
    Playout playout{start};
    const bool to_the_end = random.fraction() < finished_share;
    History history(start);
    const Position& position = history.position();
    std::optional<Color> winner;
    for (int plies_won = 0;;) {
        if (const auto outcome = history.outcome()) {
            if (outcome->winner) winner = color_of(*outcome->winner);
            break;
        }
        const RootMove best = contestants[position.turn()]->rank_moves(history).front();
        const bool strays = random.fraction() < straying;
        const Move move = strays ? random.pick(legal_moves(position)) : best.line.front();
        playout.turns.push_back({move, best.score, strays});

        plies_won = std::abs(best.score) >= won_score ? plies_won + 1 : 0;
        if (is_mate(best.score) || (plies_won >= won_plies && !to_the_end)) {
            winner = best.score > 0 ? position.turn() : other(position.turn());
            break;
        }
        const bool level = std::abs(best.score) < drawn_score;
        if (plies_won == 0 && position.quiet_plies() >= (level ? drawn_quiet_plies : stale_quiet_plies))
            break;
        history.play(move);
    }
    if (winner) playout.red_points = *winner == red ? 1 : 0;
    return playout;
}

}  // namespace qiguan::xiangqi::train
