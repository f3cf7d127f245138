// Hands out moves in stages, the most promising first, and lists a stage only when it is reached: most
// positions are refuted by the first move or two.
#pragma once

#include "games/xiangqi/engine/neural/move_history.h"
#include "games/xiangqi/rules/movegen.h"

namespace qiguan::xiangqi {

// Whether a move loses no more than `loss` if both sides go on capturing on its point.
bool loses_at_most(const Position& position, Move move, int loss);

// Tells whether a move gives check, mostly without making it.
class Checks {
public:
    explicit Checks(const Position& position);
    bool given_by(Move move) const;

private:
    const Position& position_;
    Square target_;
    Bitboard delicate_;
};

class StagedPicker {
public:
    // `first` and `killer` may be any moves, or none. They are handed out early if they are legal.
    StagedPicker(const Position& position, Bitboard checkers, Lessons& lessons, const Context& context,
                 Move first, Move killer)
        : position_(position),
          checkers_(checkers),
          lessons_(lessons),
          context_(context),
          first_(first),
          killer_(killer) {}

    // No move once they have run out.
    Move next();
    void skip_quiet_moves() { wants_quiet_ = false; }
    void skip_losing_captures() { wants_losing_ = false; }

private:
    enum class Stage : std::uint8_t { first, list_captures, captures, list_quiets, quiets, losing };

    void list_captures();
    void list_quiets();
    Move take_best();

    const Position& position_;
    Bitboard checkers_;
    Lessons& lessons_;
    Context context_;
    Move first_;
    Move killer_;
    Stage stage_ = Stage::first;
    bool wants_quiet_ = true;
    bool wants_losing_ = true;
    MoveList moves_;
    search::FixedList<int, most_moves> ranks_;  // a merit, with the move's place in `moves_` in the low bits
    MoveList losing_;
    std::size_t losing_given_ = 0;
};

}  // namespace qiguan::xiangqi
