#include "games/go/network/ladders.h"

#include <algorithm>
#include <bit>

#include "games/go/engine/tactics.h"

namespace qiguan::go {
namespace {

// Beyond either limit the chain counts as escaped. Each ply keeps a board on the stack.
constexpr int most_ladder_moves = 2000;
constexpr int deepest_ladder = 160;

int open_sides(const Board& board, Vertex point) {
    return std::popcount(side_mask(board.pattern(point), Stone::empty));
}

bool takes_ko(const Board& board, Vertex move) {
    const Pattern around = board.pattern(move);
    return (side_mask(around, Stone::empty) | side_mask(around, board.turn())) == 0 &&
           board.stones_taken_by(move) == 1;
}

// A copy with `colour` to move and no ko.
Board with_turn(Board board, Stone colour) {
    board.give_turn(opposite(colour));
    board.give_turn(colour);
    return board;
}

class LadderReader {
public:
    explicit LadderReader(Vertex target) : target_(target) {}

    // With the defender to move.
    bool is_caught(const Board& board, int depth = 0) {
        if (board.liberty_count(target_) != 1 || board.ko() != nowhere || depth > deepest_ladder)
            return false;
        const Vertex exit = board.only_liberty(target_);
        if (open_sides(board, exit) >= 3) return false;
        Candidates moves;
        add_counter_captures(board, target_, moves);
        moves.add(exit);
        return std::ranges::all_of(moves, [&](Vertex move) {
            if (!board.is_legal(move)) return true;
            Board after = board;
            after.play_unchecked(move);
            return --moves_left_ > 0 && can_catch(after, depth + 1);
        });
    }

private:
    // With the attacker to move.
    bool can_catch(const Board& board, int depth) {
        if (board.liberty_count(target_) != 2) return board.liberty_count(target_) < 2;
        const auto [one, another] = board.both_liberties(target_);
        if (dies_in_double_ko(board, one, another)) return true;
        const bool are_apart = another - one != 1 && another - one != stride;
        const auto catches = [&](Vertex move, Vertex exit) {
            if ((are_apart && open_sides(board, exit) >= 3) || !board.is_legal(move)) return false;
            Board after = board;
            after.play_unchecked(move);
            return is_caught(after, depth + 1);
        };
        return open_sides(board, one) >= open_sides(board, another)
                   ? catches(one, another) || catches(another, one)
                   : catches(another, one) || catches(one, another);
    }

    // Both liberties are kos, and filling either gains nothing.
    bool dies_in_double_ko(const Board& board, Vertex one, Vertex another) const {
        if (!takes_ko(board, one) || !takes_ko(board, another)) return false;
        const Stone colour = board.at(target_);
        Candidates captures;
        add_counter_captures(with_turn(board, colour), target_, captures);
        return captures.empty() && liberties_after(board, one, colour).size() <= 2 &&
               liberties_after(board, another, colour).size() <= 2;
    }

    Vertex target_;
    int moves_left_ = most_ladder_moves;
};

bool catches_from(const Board& board, Vertex move, Vertex target) {
    if (move == board.ko()) return false;
    Board after = board;
    after.give_turn(opposite(board.at(target)));
    if (!after.is_legal(move)) return false;
    after.play_unchecked(move);
    if (after.ko() != nowhere) after = with_turn(after, after.turn());
    return LadderReader(target).is_caught(after);
}

}  // namespace

Ladders ladders_on(const Board& board) {
    Ladders ladders;
    for (Vertex chain = vertex_at(0, 0); chain < vertex_at(0, board.size()); ++chain) {
        if (board.chain_at(chain) != chain) continue;
        bool is_caught = false;
        if (board.liberty_count(chain) == 1) {
            is_caught = LadderReader(chain).is_caught(with_turn(board, board.at(chain)));
        } else if (board.liberty_count(chain) == 2) {
            for (const Vertex move : board.both_liberties(chain)) {
                if (!catches_from(board, move, chain)) continue;
                is_caught = true;
                if (board.at(chain) != board.turn()) ladders.starts.insert(move);
            }
        }
        if (is_caught) ladders.stones |= board.chain_stones(chain);
    }
    return ladders;
}

}  // namespace qiguan::go
