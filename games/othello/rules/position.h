// A board with its colours: who owns which disc, who is to move, and why a move is refused.
#pragma once

#include "core/base/result.h"
#include "core/game/color.h"
#include "games/othello/rules/board.h"

namespace qiguan::othello {

struct Position {
    Board board = first_board;
    Color turn = Color::first;

    Bitboard discs(Color color) const { return color == turn ? board.own : board.enemy; }
    bool is_over() const { return !board.moves() && !board.after_pass().moves(); }
    bool must_pass() const { return !board.moves() && board.after_pass().moves(); }
    // Black's margin, if the game ended here.
    int final_score() const { return turn == Color::first ? board.final_score() : -board.final_score(); }

    Result<void> check(Color color, Square square) const;
    Result<void> check_pass() const;
    // Unchecked. The next side may have to pass.
    void play(Square square) { *this = {board.after(square), other(turn)}; }
    void pass() { *this = {board.after_pass(), other(turn)}; }

    bool operator==(const Position&) const = default;
};

Position position_of(const PerColor<Bitboard>& discs, Color turn);

Message colour_name(Color color);
Message disc_count(int discs);

}  // namespace qiguan::othello
