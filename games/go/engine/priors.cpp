#include "games/go/engine/priors.h"

#include "games/go/engine/shapes.h"
#include "games/go/engine/tactics.h"

namespace qiguan::go {
namespace {

// In games: wins if positive and losses if negative.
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
constexpr int lonely_edge = -20;
constexpr int lonely_second_line = -10;
constexpr int lonely_opening = 10;
constexpr int passing = -30;
constexpr int hopeless = -200;
// By the steps from the last move, where a whole chain is one step.
constexpr int one_step = 16;
constexpr int two_steps = 14;
constexpr int three_steps = 6;

constexpr int lonely_distance = 3;

class Opinions {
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

void weigh_nearness(const Board& board, Opinions& opinions) {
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
                opinions.add(next, games);
            }
        }
    }
}

void weigh_fight(const Board& board, Vertex chain, Opinions& opinions) {
    const bool own = board.at(chain) == board.turn();
    const bool many = board.stone_count(chain) > 1;
    if (board.liberty_count(chain) == 2 && !own) {
        for (const Vertex liberty : board.both_liberties(chain))
            opinions.add(liberty, starts_ladder(board, liberty, chain) ? ladder_atari : plain_atari);
    }
    if (board.liberty_count(chain) != 1) return;
    const Vertex liberty = board.only_liberty(chain);
    if (!own) return opinions.add(liberty, many ? capture_many : capture_one);
    const int rescue = many ? rescue_many : rescue_one;
    Candidates captures;
    add_counter_captures(board, chain, captures);
    for (const Vertex capture : captures) opinions.add(capture, rescue);
    opinions.add(liberty, outruns_ladder(board, chain) ? rescue : futile_escape);
}

bool is_lonely(const Board& board, Vertex point) {
    const int x = column_of(point);
    const int y = row_of(point);
    for (int row = std::max(y - lonely_distance, 0); row <= std::min(y + lonely_distance, board.size() - 1);
         ++row) {
        const int reach = lonely_distance - std::abs(row - y);
        for (int column = std::max(x - reach, 0); column <= std::min(x + reach, board.size() - 1); ++column)
            if (board.at(vertex_at(column, row)) != Stone::empty) return false;
    }
    return true;
}

void weigh_point(const Board& board, Vertex move, Opinions& opinions) {
    if (is_self_atari(board, move))
        opinions.add(move, makes_dead_shape(board, move) ? sacrifice : self_atari);
    else if (Shapes::table().is_urgent(board.surroundings(move)))
        opinions.add(move, urgent_shape);
    const int line = board.line_of(move);
    if (line <= 4 && is_lonely(board, move))
        opinions.add(move, line == 1 ? lonely_edge : line == 2 ? lonely_second_line : lonely_opening);
}

}  // namespace

void add_priors(const Board& board, Priors& priors) {
    Opinions opinions;
    weigh_nearness(board, opinions);
    for (Vertex vertex = vertex_at(0, 0); vertex < vertex_at(0, board.size()); ++vertex)
        if (board.chain_at(vertex) == vertex) weigh_fight(board, vertex, opinions);
    for (const Vertex move : board.empty_points()) {
        if (!board.is_legal(move) || Shapes::table().is_eye(board.surroundings(move), board.turn())) continue;
        weigh_point(board, move, opinions);
        priors.push_back(opinions.prior(move));
    }
    opinions.add(pass, passing);
    priors.push_back(opinions.prior(pass));
}

Prior hopeless_prior(Vertex move) {
    return {move, -hopeless, 0};
}

}  // namespace qiguan::go
