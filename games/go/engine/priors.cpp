#include "games/go/engine/priors.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "games/go/engine/shapes.h"
#include "games/go/engine/tactics.h"

namespace qiguan::go {
namespace {

// Virtual playouts: wins if positive, losses if negative.
constexpr int even_games = 10;  // half of them won
constexpr int capture_one = 15;
constexpr int capture_many = 30;
constexpr int rescue_one = 15;
constexpr int rescue_many = 30;
constexpr int futile_escape = -20;
constexpr int ladder_atari = 15;
constexpr int plain_atari = 4;
constexpr int urgent_shape = 10;
constexpr int sacrifice = -10;
constexpr int self_atari = -40;
constexpr int isolated_edge = -20;
constexpr int isolated_second_line = -10;
constexpr int isolated_opening = 10;
constexpr int passing = -30;
constexpr int hopeless = -200;
// By common fate graph distance from the last move, in which a whole chain is one step.
constexpr int one_step = 16;
constexpr int two_steps = 14;
constexpr int three_steps = 6;

constexpr int isolation_distance = 3;

class PriorTally {
public:
    void add(Vertex move, int games) { (games > 0 ? wins_ : losses_)[move] += std::abs(games); }

    Prior prior(Vertex move) const {
        const int games = even_games + wins_[move] + losses_[move];
        return {move, static_cast<std::uint16_t>(games),
                (even_games / 2.0F + wins_[move]) / static_cast<float>(games)};
    }

private:
    PerVertex<std::uint16_t> wins_{};
    PerVertex<std::uint16_t> losses_{};
};

void weigh_nearness(const Board& board, PriorTally& tally) {
    if (!is_stone(board.at(board.last_move()))) return;
    VertexSet seen;
    search::FixedList<Vertex, most_points> reached;
    const auto visit = [&](Vertex point) {
        seen.insert(point);
        reached.push_back(point);
    };
    board.for_each_stone(board.last_move(), visit);
    std::size_t done = 0;
    for (const int games : {one_step, two_steps, three_steps}) {
        for (const std::size_t end = reached.size(); done < end; ++done) {
            for (const Vertex next : neighbours(reached[done])) {
                if (seen.contains(next)) continue;
                if (is_stone(board.at(next))) board.for_each_stone(next, visit);
                if (board.at(next) != Stone::empty) continue;
                visit(next);
                tally.add(next, games);
            }
        }
    }
}

void weigh_fight(const Board& board, Vertex chain, PriorTally& tally) {
    const bool own = board.at(chain) == board.turn();
    const bool many = board.stone_count(chain) > 1;
    if (board.liberty_count(chain) == 2 && !own) {
        for (const Vertex liberty : board.both_liberties(chain))
            tally.add(liberty, starts_ladder(board, liberty, chain) ? ladder_atari : plain_atari);
    }
    if (board.liberty_count(chain) != 1) return;
    const Vertex liberty = board.only_liberty(chain);
    if (!own) return tally.add(liberty, many ? capture_many : capture_one);
    const int rescue = many ? rescue_many : rescue_one;
    Candidates captures;
    add_counter_captures(board, chain, captures);
    for (const Vertex capture : captures) tally.add(capture, rescue);
    tally.add(liberty, outruns_ladder(board, chain) ? rescue : futile_escape);
}

bool is_isolated(const Board& board, Vertex point) {
    const int x = column_of(point);
    const int y = row_of(point);
    for (int row = std::max(y - isolation_distance, 0);
         row <= std::min(y + isolation_distance, board.size() - 1); ++row) {
        const int reach = isolation_distance - std::abs(row - y);
        for (int column = std::max(x - reach, 0); column <= std::min(x + reach, board.size() - 1); ++column)
            if (board.at(vertex_at(column, row)) != Stone::empty) return false;
    }
    return true;
}

void weigh_point(const Board& board, Vertex move, PriorTally& tally) {
    if (is_self_atari(board, move))
        tally.add(move, makes_nakade(board, move) ? sacrifice : self_atari);
    else if (PatternTable::table().is_urgent(board.pattern(move)))
        tally.add(move, urgent_shape);
    const int line = board.line_of(move);
    if (line <= 4 && is_isolated(board, move))
        tally.add(move, line == 1 ? isolated_edge : line == 2 ? isolated_second_line : isolated_opening);
}

}  // namespace

void add_priors(const Board& board, Priors& priors) {
    PriorTally tally;
    weigh_nearness(board, tally);
    for (Vertex vertex = vertex_at(0, 0); vertex < vertex_at(0, board.size()); ++vertex)
        if (board.chain_at(vertex) == vertex) weigh_fight(board, vertex, tally);
    for (const Vertex move : board.empty_points()) {
        if (!board.is_legal(move) || PatternTable::table().is_eye(board.pattern(move), board.turn()))
            continue;
        weigh_point(board, move, tally);
        priors.push_back(tally.prior(move));
    }
    tally.add(pass, passing);
    priors.push_back(tally.prior(pass));
}

Prior hopeless_prior(Vertex move) {
    return {move, -hopeless, 0};
}

}  // namespace qiguan::go
