// A game in play, as the referee or one seat knows it: the position, whose army is whose, and the ending.
#pragma once

#include <optional>
#include <vector>

#include "core/game/game.h"
#include "games/junqi/rules/deductions.h"
#include "games/junqi/rules/diagram.h"
#include "games/junqi/rules/move_outcome.h"

namespace qiguan::junqi {

// The flag that a battle shows, if it costs this army its marshal. The position must know that army.
Bits flag_shown_by(const Position& before, const Report& report, Army army);

class State {
public:
    // Forgets whatever the viewer may not know. `from_layouts` says that no piece has moved yet.
    State(const Diagram& start, std::optional<Seat> viewer, bool from_layouts);

    const Diagram& diagram() const { return diagram_; }
    const Position& position() const { return diagram_.position; }
    const Rules& rules() const { return position().rules(); }
    Seat turn() const { return turn_; }
    // Nothing until the flips have decided.
    std::optional<Army> army_of(Seat seat) const;
    // Only a seat of a dark game keeps one.
    const std::optional<Dossier>& dossier() const { return dossier_; }
    Bits flags_shown() const { return flags_shown_; }
    // The pieces that have survived a battle, and so given something away.
    Bits veterans() const { return veterans_; }
    // The keys of the positions since the last battle or flip, this one last.
    const std::vector<std::uint64_t>& history() const { return history_; }

    // Whether the rules leave no move to make. A repetition or the quiet limit does not stop the moves.
    bool is_finished() const { return ending_ != Ending::none; }
    std::optional<Outcome> outcome() const;
    int repetitions() const;
    MoveList moves() const;

    // Says why the side to move may not do this.
    Result<void> check(Move move) const;
    // Whether this copy knows enough to judge.
    bool knows_all() const { return knows_all_; }
    // For a legal move.
    Report judge(Move move) const;
    Result<void> apply(const Report& report);
    void guess(Square square, Kind kind) { dossier_->guess(square, kind); }

private:
    void mask(Seat viewer, bool from_layouts);
    bool could_be_true(const Report& report) const;
    void advance(const Report& report);
    void choose_colours(Army turned_up);
    Outcome defeat(Army loser, const char* reason, const Message& explanation) const;

    Diagram diagram_;
    bool knows_all_ = true;
    Seat turn_;
    Army first_army_ = red;
    PerSeat<std::optional<Army>> last_turned_up_;
    Ending ending_;
    Bits flags_shown_ = 0;
    Bits veterans_ = 0;
    std::optional<Dossier> dossier_;
    std::vector<std::uint64_t> history_;
};

}  // namespace qiguan::junqi
