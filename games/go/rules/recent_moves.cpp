#include "games/go/rules/recent_moves.h"

#include <algorithm>
#include <span>

#include "core/base/random.h"

namespace qiguan::go {

void RecentMoves::add(const Board& board, Vertex move) {
    if (move != pass && board.is_suicide(move)) {
        *this = {};
        return;
    }
    std::shift_right(steps_.begin(), steps_.end(), 1);
    steps_[0] = {move, board.ko(), key_of(board), stones_captured_by(board, move)};
    length_ = std::min(length_ + 1, longest);
}

Diagram RecentMoves::diagram_before(int ago, const Board& board) const {
    Diagram diagram = board.diagram();
    for (const UndoRecord& step : std::span(steps_).first(ago)) {
        diagram.stones[color_of(diagram.turn)] |= step.taken;
        diagram.turn = opposite(diagram.turn);
        diagram.stones[color_of(diagram.turn)].erase(step.move);
        diagram.captures[color_of(diagram.turn)] -= step.taken.size();
        diagram.ko = step.ko;
    }
    return diagram;
}

std::uint64_t RecentMoves::key_of(const Board& board) {
    return derive_seed(board.hash(), board.size() * vertex_count + board.ko());
}

VertexSet stones_captured_by(const Board& board, Vertex move) {
    VertexSet stones;
    if (move == pass) return stones;
    for (const Vertex chain : board.chains_around(move))
        if (board.at(chain) != board.turn() && board.liberty_count(chain) == 1)
            stones |= board.chain_stones(chain);
    return stones;
}

}  // namespace qiguan::go
