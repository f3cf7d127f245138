#include "games/go/coach/reading.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>

#include "games/go/network/ladders.h"

namespace qiguan::go {
namespace {

// Three ataris and the capture.
constexpr std::size_t shortest_ladder = 7;

}  // namespace

std::vector<Vertex> ladder_against(Board board, Vertex stone) {
    std::vector<Vertex> moves;
    const auto play = [&](Vertex move) {
        moves.push_back(move);
        board.play_unchecked(move);
    };
    while (board.liberty_count(stone) == 2) {
        const auto liberties = board.both_liberties(stone);
        const auto* atari = std::ranges::find_if(liberties, [&](Vertex move) {
            if (!board.is_legal(move)) return false;
            Board after = board;
            after.play_unchecked(move);
            return after.liberty_count(stone) == 1 && ladders_on(after).stones.contains(stone);
        });
        if (atari == liberties.end()) return {};
        play(*atari);
        play(board.is_legal(board.only_liberty(stone)) ? board.only_liberty(stone) : pass);
    }
    if (board.liberty_count(stone) != 1) return {};
    play(board.only_liberty(stone));
    return moves.size() < shortest_ladder ? std::vector<Vertex>() : moves;
}

VertexSet stones_cut_at(const Board& board, Vertex point, Stone colour) {
    for (const int across : {-1, 1})
        for (const int down : {-stride, stride}) {
            const auto one = static_cast<Vertex>(point + across);
            const auto another = static_cast<Vertex>(point + down);
            if (board.at(one) == colour && board.at(another) == colour &&
                board.chain_at(one) != board.chain_at(another) &&
                board.at(static_cast<Vertex>(point + across + down)) == opposite(colour))
                return board.chain_stones(one) | board.chain_stones(another);
        }
    return {};
}

Message region_name(Vertex point, int size) {
    constexpr std::array names{translatable("go|in the upper left"),  translatable("go|at the top"),
                               translatable("go|in the upper right"), translatable("go|on the left side"),
                               translatable("go|in the centre"),      translatable("go|on the right side"),
                               translatable("go|in the lower left"),  translatable("go|at the bottom"),
                               translatable("go|in the lower right")};
    const auto third = [size](int place) { return place < size / 3 ? 0 : place < size - size / 3 ? 1 : 2; };
    return msg(names[3 * third(row_of(point)) + third(column_of(point))]);
}

int distance(Vertex one, Vertex another) {
    return std::max(std::abs(column_of(one) - column_of(another)), std::abs(row_of(one) - row_of(another)));
}

}  // namespace qiguan::go
