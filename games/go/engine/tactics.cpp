#include "games/go/engine/tactics.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace qiguan::go {
namespace {

constexpr std::size_t largest_nakade = 6;
constexpr int most_open_around = 5;  // of the eight points around one in a dead shape
constexpr int ladder_steps = 60;     // enough to cross the board; after that the chain has escaped

// Holds one point more than the largest dead shape, to detect an area that is too large.
using SmallArea = SmallPointSet<largest_nakade + 1>;

// The vital point of a nakade shape, or `nowhere`. It touches every other point, or all but one if the shape
// holds a 2x2 square.
Vertex centre_of(const SmallArea& area) {
    if (area.size() > largest_nakade) return nowhere;
    Vertex centre = nowhere;
    int most_links = -1;
    int link_ends = 0;
    for (const Vertex point : area) {
        const auto links = static_cast<int>(std::ranges::count_if(area, [&](Vertex other) {
            return std::abs(other - point) == 1 || std::abs(other - point) == stride;
        }));
        link_ends += links;
        if (links > most_links) {
            most_links = links;
            centre = point;
        }
    }
    const auto size = static_cast<int>(area.size());
    const bool has_square = link_ends / 2 >= size;
    return size - 1 - most_links <= (has_square ? 1 : 0) ? centre : nowhere;
}

bool ladder_works(const Board& board, Vertex move, Vertex target, int& steps_left);

bool gets_away(Board& board, Vertex target, int& steps_left) {
    const Vertex exit = board.only_liberty(target);
    if (!board.is_legal(exit)) return false;
    board.play_unchecked(exit);
    if (board.liberty_count(target) != 2) return board.liberty_count(target) > 2;
    const auto [one, another] = board.both_liberties(target);
    return !ladder_works(board, one, target, steps_left) && !ladder_works(board, another, target, steps_left);
}

bool ladder_works(const Board& board, Vertex move, Vertex target, int& steps_left) {
    const auto [one, another] = board.both_liberties(target);
    int room = 0;
    for (const Vertex next : neighbours(move == one ? another : one))
        if (next != move && board.at(next) == Stone::empty) ++room;
    if (room > 2 || !board.is_legal(move) || --steps_left < 0) return false;
    Board after = board;
    after.play_unchecked(move);
    if (after.liberty_count(target) > 1) return false;
    Candidates captures;
    add_counter_captures(after, target, captures);
    return captures.empty() && !gets_away(after, target, steps_left);
}

}  // namespace

Liberties liberties_after(const Board& board, Vertex move, Stone colour) {
    Liberties found;
    for (const Vertex next : neighbours(move))
        if (board.at(next) == Stone::empty ||
            (board.at(next) == opposite(colour) && board.liberty_count(next) == 1))
            found.add(next);
    for (const Vertex chain : board.chains_around(move)) {
        if (found.size() == 3) break;
        if (board.at(chain) != colour || board.liberty_count(chain) == 1) continue;
        if (board.liberty_count(chain) == 2) {
            const auto [one, another] = board.both_liberties(chain);
            found.add(one == move ? another : one);
            continue;
        }
        board.for_each_stone(chain, [&](Vertex stone) {
            for (const Vertex next : neighbours(stone))
                if (board.at(next) == Stone::empty && next != move) found.add(next);
        });
    }
    return found;
}

bool is_self_atari(const Board& board, Vertex move) {
    if (const unsigned open = side_mask(board.pattern(move), Stone::empty); (open & (open - 1)) != 0)
        return false;
    for (const Vertex next : neighbours(move)) {
        const int liberties = board.liberty_count(next);
        if (board.at(next) == board.turn() ? liberties > 2 : liberties == 1) return false;
    }
    return liberties_after(board, move, board.turn()).size() < 2;
}

bool makes_nakade(const Board& board, Vertex move) {
    SmallArea stones;
    stones.add(move);
    for (const Vertex chain : board.chains_around(move)) {
        if (board.at(chain) != board.turn()) continue;
        if (stones.size() + board.stone_count(chain) > largest_nakade) return false;
        board.for_each_stone(chain, [&](Vertex stone) { stones.push_back(stone); });
    }
    return centre_of(stones) != nowhere;
}

Vertex vital_point(const Board& board, Vertex inside) {
    SmallArea space;
    space.add(inside);
    for (std::size_t index = 0; index < space.size(); ++index) {
        const Pattern around = board.pattern(space[index]);
        if (side_mask(around, board.turn()) != 0 ||
            std::popcount(ring_mask(around, Stone::empty)) > most_open_around)
            return nowhere;
        for (const Vertex next : neighbours(space[index]))
            if (board.at(next) == Stone::empty) space.add(next);
        if (space.size() > largest_nakade) return nowhere;
    }
    return space.size() >= 3 ? centre_of(space) : nowhere;
}

void add_counter_captures(const Board& board, Vertex chain, Candidates& moves) {
    const Stone enemy = opposite(board.turn());
    board.for_each_stone(chain, [&](Vertex stone) {
        for (const Vertex next : neighbours(stone))
            if (board.at(next) == enemy && board.liberty_count(next) == 1 &&
                board.only_liberty(next) != board.ko())
                moves.add(board.only_liberty(next));
    });
}

bool starts_ladder(const Board& board, Vertex move, Vertex target) {
    int steps_left = ladder_steps;
    return ladder_works(board, move, target, steps_left);
}

bool outruns_ladder(const Board& board, Vertex target) {
    const std::size_t liberties = liberties_after(board, board.only_liberty(target), board.turn()).size();
    if (liberties != 2) return liberties > 2;
    Board after = board;
    int steps_left = ladder_steps;
    return gets_away(after, target, steps_left);
}

}  // namespace qiguan::go
