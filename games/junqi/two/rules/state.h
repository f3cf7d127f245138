// A game in play, as the referee or one seat knows it: the position, whose army is whose, and the ending.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/game/game.h"
#include "games/junqi/two/rules/deductions.h"
#include "games/junqi/two/rules/diagram.h"
#include "games/junqi/two/rules/report.h"

namespace qiguan::junqi {

// The square of this army's flag if the battle reveals it by killing its marshal, or else 0. `before` must
// know that army's pieces.
Bitboard flag_shown_by(const Position& before, const Report& report, Army army);

class State {
public:
    // Forgets whatever the viewer may not know. `from_layouts` says that no piece has moved yet.
    State(const Diagram& start, std::optional<Seat> viewer, bool from_layouts);
    // Forgets whatever either seat may not know.
    void mask_for_spectators();

    const Diagram& diagram() const { return diagram_; }
    const Position& position() const { return diagram_.position; }
    const Rules& rules() const { return position().rules(); }
    Seat turn() const { return turn_; }
    // Empty until the flips have decided the colours.
    std::optional<Army> army_of(Seat seat) const;
    // Set only in a seat's copy of a dark game.
    const std::optional<Deductions>& deductions() const { return deductions_; }
    // True in a spectator's copy of a dark game.
    bool knows_neither_army() const { return rules().mode == Mode::dark && !knows_all_ && !deductions_; }
    Bitboard flags_shown() const { return flags_shown_; }
    const Exposure& exposure() const { return exposure_; }
    // The keys of the positions since the last battle or flip, this one last.
    const std::vector<std::uint64_t>& history() const { return history_; }

    // Whether no move can follow. Records may run on past a repetition or the quiet limit, so those do not
    // count.
    bool is_finished() const { return ending_ != Ending::none; }
    std::optional<Outcome> outcome() const;
    int repetitions() const;
    MoveList moves() const;

    // Says why the side to move may not do this.
    Result<void> check(Move move) const;
    // Whether this copy knows enough to judge.
    bool knows_all() const { return knows_all_; }
    // These require a legal move. `judge` requires `knows_all` too, except in flip mode if a flip is told
    // the piece that it finds.
    Report judge(Move move, std::optional<Unit> drawn = {}) const;
    // Whether the report is true, with an ending that only ending_by_face_down_pieces need give.
    bool ends_by_face_down_pieces(const Report& report) const;
    Result<void> apply(const Report& report);
    void guess(Square square, Kind kind) { deductions_->guess(square, kind); }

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
    Bitboard flags_shown_ = 0;
    Exposure exposure_;
    std::optional<Deductions> deductions_;
    std::vector<std::uint64_t> history_;
};

}  // namespace qiguan::junqi
