#include "games/go/coach/purpose.h"

#include <algorithm>

#include "games/go/coach/reading.h"

namespace qiguan::go {
namespace {

// A corner is this many lines deep, on a board that is large enough to have corners apart from its centre.
constexpr int corner_lines = 6;
constexpr int least_size_with_corners = 13;

// Whether the test holds for the three other points of one of the 2x2 squares that the point is in.
template <class Test>
bool in_any_square(const Board& board, Vertex point, Test test) {
    const auto at = [&](int step) { return board.at(static_cast<Vertex>(point + step)); };
    for (const int across : {-1, 1})
        for (const int down : {-stride, stride})
            if (test(at(across), at(down), at(across + down)) ||
                test(at(down), at(across), at(across + down)))
                return true;
    return false;
}

std::optional<Message> purpose_in_contact(const Board& board, Vertex move) {
    const Stone own = board.turn();
    const Stone enemy = opposite(own);
    const bool joins = side_mask(board.pattern(move), own) != 0;
    if (side_mask(board.pattern(move), enemy) == 0)
        return joins ? std::optional(msg("go|extend")) : std::nullopt;
    for (const Vertex chain : board.chains_around(move))
        if (board.at(chain) == enemy && board.stone_count(chain) > 2 && board.liberty_count(chain) == 3)
            return msg("leave {0} with two liberties", stone_count(board.stone_count(chain)));
    if (joins) return msg("push against the enemy stones");
    if (in_any_square(board, move,
                      [&](Stone one, Stone, Stone across) { return one == enemy && across == own; }))
        return msg("bend round the enemy stone");
    return msg("attach to the enemy stone");
}

std::optional<Message> purpose_in_corner(const Board& board, Vertex move) {
    if (board.size() < least_size_with_corners) return std::nullopt;
    const auto start = [&](int place) { return place < corner_lines ? 0 : board.size() - corner_lines; };
    const int left = start(column_of(move));
    const int top = start(row_of(move));
    if (column_of(move) < left || row_of(move) < top) return std::nullopt;
    std::vector<Vertex> stones;
    for (int cell = 0; cell < corner_lines * corner_lines; ++cell)
        if (const Vertex point = vertex_at(left + cell % corner_lines, top + cell / corner_lines);
            is_stone(board.at(point)))
            stones.push_back(point);
    if (stones.empty()) return msg("take the empty corner");
    if (stones.size() > 1) return std::nullopt;
    if (board.at(stones.front()) == board.turn()) return msg("enclose the corner");
    return board.line_of(move) < board.line_of(stones.front()) && distance(move, stones.front()) == 1
               ? msg("invade the corner")
               : msg("approach the corner");
}

}  // namespace

Message stone_count(int stones) {
    return stones == 1 ? msg("go|a stone") : msg("group|{0} stones", stones);
}

VertexSet taken_by(const Board& board, Vertex move) {
    VertexSet taken;
    if (!is_point(move)) return taken;
    for (const Vertex chain : board.chains_around(move))
        if (board.at(chain) != board.turn() && board.liberty_count(chain) == 1)
            taken |= board.chain_stones(chain);
    return taken;
}

Board board_after(Board board, Vertex move) {
    board.play_unchecked(move);
    return board;
}

std::optional<std::pair<VertexSet, std::vector<Vertex>>> ladder_beside(const Board& board, Vertex point,
                                                                       Stone colour) {
    if (!is_point(point)) return std::nullopt;
    for (const Vertex chain : board.chains_around(point))
        if (board.at(chain) == colour)
            if (auto chase = ladder_against(board, chain); !chase.empty() && chase.front() == point)
                return std::pair(board.chain_stones(chain), std::move(chase));
    return std::nullopt;
}

std::optional<Aim> purpose_in_fight(const Board& board, Vertex move) {
    const Stone own = board.turn();
    if (const VertexSet taken = taken_by(board, move); !taken.empty())
        return Aim{"capture", msg("go|capture {0}", stone_count(taken.size()))};
    if (const auto ladder = ladder_beside(board, move, opposite(own)))
        return Aim{"ladder", msg("catch {0} in a ladder", stone_count(ladder->first.size()))};
    const int liberties = board_after(board, move).liberty_count(move);
    int ataris = 0;
    bool helps_short_chain = false;
    for (const Vertex chain : board.chains_around(move)) {
        const bool is_own = board.at(chain) == own;
        if (is_own && board.liberty_count(chain) == 1 && liberties > 1)
            return Aim{{}, msg("save {0} from atari", stone_count(board.stone_count(chain)))};
        if (board.liberty_count(chain) == 2 && !is_own) ++ataris;
        helps_short_chain |= is_own && board.liberty_count(chain) == 2 && liberties > 2;
    }
    if (ataris > 1) return Aim{"capture", msg("play a double atari")};
    if (!stones_cut_at(board, move, opposite(own)).empty()) return Aim{"cut", msg("go|cut")};
    if (ataris == 1) return Aim{{}, msg("give atari")};
    if (!stones_cut_at(board, move, own).empty()) return Aim{{}, msg("go|connect")};
    if (helps_short_chain) return Aim{{}, msg("strengthen a chain that has two liberties")};
    return std::nullopt;
}

std::optional<Aim> purpose_of(const Board& board, Vertex move) {
    if (auto aim = purpose_in_fight(board, move)) return aim;
    for (const auto read : {purpose_in_contact, purpose_in_corner})
        if (const auto idea = read(board, move)) return Aim{{}, *idea};
    return std::nullopt;
}

bool is_in_the_open(const Board& board, Vertex point) {
    for (Vertex other = vertex_at(0, 0); other < vertex_at(0, board.size()); ++other)
        if (is_stone(board.at(other)) && distance(point, other) <= 2) return false;
    return true;
}

bool makes_empty_triangle(const Board& board, Vertex move) {
    const Stone own = board.turn();
    return in_any_square(board, move, [own](Stone one, Stone another, Stone across) {
        return one == own &&
               (another == own ? across == Stone::empty : another == Stone::empty && across == own);
    });
}

}  // namespace qiguan::go
