// A board with its history: which moves the rules forbid, and the counting that follows two passes.
#pragma once

#include <optional>
#include <unordered_map>

#include "games/go/counting/count.h"
#include "games/go/trail.h"

namespace qiguan::go {

enum class Ban : std::uint8_t { none, occupied, suicide, ko, superko };

// The players' talk about dead stones.
struct Marks {
    VertexSet dead;
    bool begun = false;  // somebody has proposed, marked or accepted
    PerSeat<bool> accepted;
};

class Position {
public:
    Position(const Diagram& start, const Rules& rules);

    const Board& board() const { return board_; }
    const Rules& rules() const { return rules_; }
    int size() const { return board_.size(); }
    void set_rules(const Rules& rules) { rules_ = rules; }

    // For the side to move.
    Ban ban_on(Vertex move) const;
    // The points in reading order, and then the pass.
    std::vector<Vertex> legal_moves() const;
    // Takes a pass or any empty point from either side, as records need, and ends any counting.
    void play_unchecked(Colour colour, Vertex move);
    void give_turn(Colour colour);
    // Replaces the stones and the turn.
    void set_up(const Diagram& diagram);

    const VertexSet& last_taken() const { return last_taken_; }
    // Since the last set-up, count or move out of turn.
    const Trail& trail() const { return trail_; }
    bool has_occurred(std::uint64_t hash) const { return occurrences_.contains(hash); }
    bool opponent_passed() const { return passes_ > 0; }
    // The same stones for the third time: a triple ko or the like, which only Japanese rules let happen.
    bool is_endless() const;

    // Set from the second pass until play goes on.
    const std::optional<Marks>& marks() const { return marks_; }
    // Grows with every change of the marks, and never goes back.
    int revision() const { return revision_; }
    // How often play has gone on after counting began.
    int disputes() const { return disputes_; }
    bool is_counted() const { return marks_ && marks_->accepted.first && marks_->accepted.second; }
    Count count() const { return go::count(board_, marks_ ? marks_->dead : VertexSet(), rules_); }

    // These need the marks to be set.
    void mark_dead(const VertexSet& stones);
    void accept(Seat seat);
    void resume();

private:
    Board board_;
    Rules rules_;
    std::unordered_map<std::uint64_t, int> occurrences_;  // by the hash of the stones
    VertexSet last_taken_;
    Trail trail_;
    int passes_ = 0;
    std::optional<Marks> marks_;
    int revision_ = 0;
    int disputes_ = 0;
};

// How many more stones Black has played than White: what a count by area gives Black, and one by territory
// does not.
int surplus_of_stones(const Board& board);

// Counts sequences of legal moves. A pass is a move, and the second in a row ends a sequence.
std::uint64_t perft(const Position& position, int depth);

}  // namespace qiguan::go
