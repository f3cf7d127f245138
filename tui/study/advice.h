// The coach's words: scores, lines of play, and what a review found.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/match/seat_view.h"
#include "core/study/review.h"
#include "core/study/tree_cursor.h"
#include "tui/play/move_numbers.h"

namespace qiguan::tui {

int percent_of(double expectation);
// "+1.5", "#3", or "62%" from an engine that counts no lead.
std::string score_text(const Score& score);
// The same in three cells, for the board.
std::string score_label(const Score& score);
// "?!", "?", "??"
std::string_view grade_mark(Grade grade);
// "h2e2 is a blunder."
Message grade_sentence(Grade grade, const Message& move);

// The first moves of a line, named as they would be in the list of moves.
std::vector<Message> name_line(const Game& view, Seat seat, const PrincipalVariation& line,
                               std::size_t notation, std::size_t most);
Message name_move(const Game& view, Seat seat, const std::string& action, std::size_t notation);

// Puts into words the review of the line of a record that leads to `last`. The line must be playable.
class Advice {
public:
    Advice(const GameKind& kind, const Record& record, MoveTree::Id last, std::size_t notation);

    const Message& side(Seat seat) const { return sides_[seat]; }
    const Message& played_name(const JudgedMove& move) const { return names_[move.number - 1]; }
    MoveNumbers numbers() const { return MoveNumbers(tree_.line()); }
    Message better_name(const JudgedMove& move) const;
    // "Move 23, h2e2, is a blunder.", and then the better move and what was lost.
    std::vector<Message> verdict(const JudgedMove& move) const;
    // The reason, and the refutation's moves.
    std::vector<Message> explanation(const JudgedMove& move) const;
    // "accuracy 81%"
    static Message accuracy(const Review& review, Seat seat);
    // "blunders 1, mistakes 2, inaccuracies 4; accuracy 81%"
    static Message tally(const Review& review, Seat seat);
    // Empty if every move was judged.
    static Message gaps(const Review& review);

    // The record, with a comment on every move that is not sound and the better one and the refutation as
    // variations.
    Record annotated(const Review& review) const;

private:
    Message number_name(const JudgedMove& move) const;

    // The mover's view just before the move. It lasts until the next call.
    const SeatView& before(const JudgedMove& move) const;

    mutable TreeCursor tree_;
    std::size_t notation_;
    PerSeat<Message> sides_;
    std::vector<Message> names_;
};

}  // namespace qiguan::tui
