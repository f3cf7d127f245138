// Staged move generation: the table's move, good captures, the killer, quiet moves and losing captures. A
// stage is generated only when it is reached, since most nodes are cut off by their first move or two.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "games/xiangqi/engine/move_history.h"
#include "games/xiangqi/network/network.h"
#include "games/xiangqi/rules/movegen.h"

namespace qiguan::xiangqi {

// Whether the static exchange evaluation of a move is at least `-loss`.
bool loses_at_most(const Position& position, Move move, int loss);

// Tells whether a move gives check, mostly without making it.
class CheckDetector {
public:
    explicit CheckDetector(const Position& position);
    bool given_by(Move move) const;

private:
    const Position& position_;
    Square target_;
    Bitboard sensitive_;
};

// How a picker consults the policy. Without an evaluator, it orders quiet moves by history alone.
struct PolicyUse {
    Evaluator* evaluator = nullptr;
    int weight = 0;
};

class StagedPicker {
public:
    // `first` and `killer` need not be legal, and may be `Move{}`.
    StagedPicker(const Position& position, Bitboard checkers, MoveHistory& histories,
                 const Continuations& continuations, Move first, Move killer, PolicyUse policy = {})
        : position_(position),
          checkers_(checkers),
          histories_(histories),
          continuations_(continuations),
          first_(first),
          killer_(killer),
          policy_(policy) {}

    // `Move{}` when none is left.
    Move next();
    // The policy's opinion of the last move, on the scale of the histories. It is 0 unless that was a listed
    // quiet move.
    int prior() const { return stage_ == Stage::quiets ? priors_[last_] : 0; }
    void skip_quiet_moves() { wants_quiet_ = false; }
    void skip_losing_captures() { wants_losing_ = false; }

private:
    enum class Stage : std::uint8_t { first, list_captures, captures, list_quiets, quiets, losing };

    void list_captures();
    void list_quiets();
    Move take_best();

    const Position& position_;
    Bitboard checkers_;
    MoveHistory& histories_;
    Continuations continuations_;
    Move first_;
    Move killer_;
    PolicyUse policy_;
    Stage stage_ = Stage::first;
    bool wants_quiet_ = true;
    bool wants_losing_ = true;
    MoveList moves_;
    search::FixedList<int, most_moves> sort_keys_;  // each a score, with the move's index in its low bits
    std::array<int, most_moves> priors_;
    int last_ = 0;  // the index of the last move taken
    MoveList losing_;
    std::size_t losing_given_ = 0;
};

}  // namespace qiguan::xiangqi
