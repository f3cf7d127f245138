// A board with its history: which moves the rules forbid, and the counting that follows two passes.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "games/go/counting/count.h"
#include "games/go/rules/recent_moves.h"
#include "games/go/rules/seen_boards.h"

namespace qiguan::go {

enum class Ban : std::uint8_t { none, occupied, suicide, ko, superko };

// The state of the players' agreement on dead stones.
struct Marks {
    VertexSet dead;
    bool begun = false;  // somebody has proposed, marked or accepted
    PerColor<bool> accepted;
};

class Position {
public:
    // The part of a position that does not grow with the game.
    struct Snapshot {
        Board board;
        VertexSet last_taken;
        RecentMoves recent_moves;
        int passes = 0;
        std::optional<Marks> marks;
        int revision = 0;
        int disputes = 0;
    };

    Position(const Diagram& start, const Rules& rules);
    // The superko history starts with the snapshot's board.
    Position(const Snapshot& snapshot, const Rules& rules);

    const Board& board() const { return now_.board; }
    const Rules& rules() const { return rules_; }
    int size() const { return now_.board.size(); }
    void set_rules(const Rules& rules) { rules_ = rules; }

    // For the side to move.
    Ban ban_on(Vertex move) const;
    // The points in reading order, and then the pass.
    std::vector<Vertex> legal_moves() const;
    // Accepts a pass or any empty point from either side, as records need, and ends any counting.
    void play_unchecked(Stone colour, Vertex move);
    void give_turn(Stone colour);
    // Replaces the stones and the turn.
    void set_up(const Diagram& diagram);
    const Snapshot& snapshot() const { return now_; }
    // Undoes the last move or set-up. `occurrences` is how often the current position had occurred before it.
    void take_back(const Snapshot& before, Occurrences occurrences);

    const VertexSet& last_taken() const { return now_.last_taken; }
    // Since the last set-up, count or move out of turn.
    const RecentMoves& recent_moves() const { return now_.recent_moves; }
    bool has_occurred(std::uint64_t hash) const { return occurrences_of(hash) != Occurrences(); }
    Occurrences occurrences_of(std::uint64_t hash) const { return seen_.find(hash); }
    // Whether the superko rule, if there is one, forbids that side to make this board.
    bool would_repeat(std::uint64_t hash, Color mover) const;
    bool opponent_passed() const { return now_.passes > 0; }
    // Whether this position has occurred three times, as in a triple ko. Only simple ko allows that.
    bool is_long_cycle() const;

    // Set from the second pass until play goes on.
    const std::optional<Marks>& marks() const { return now_.marks; }
    // Grows with every change of the marks. Only take_back() lowers it.
    int revision() const { return now_.revision; }
    // How often play has gone on after counting began.
    int disputes() const { return now_.disputes; }
    bool is_counted() const {
        return now_.marks && now_.marks->accepted.first && now_.marks->accepted.second;
    }
    Count count() const { return go::count(now_.board, now_.marks ? now_.marks->dead : VertexSet(), rules_); }

    // These need the marks to be set.
    void mark_dead(const VertexSet& stones);
    void accept(Color side);
    void resume();

private:
    // As if the side that is not to move had just made it.
    void see_board_afresh();

    Snapshot now_;
    Rules rules_;
    SeenBoards seen_;
};

// The legal moves that an engine considers. Where suicide is legal, it is still all but never good.
std::vector<Vertex> candidate_moves(const Position& position);

// Stones played by Black minus stones played by White: the difference between area and territory scoring.
int black_stone_surplus(const Board& board);

// Counts sequences of legal moves. A pass is a move, and the second in a row ends a sequence.
std::uint64_t perft(const Position& position, int depth);

}  // namespace qiguan::go
