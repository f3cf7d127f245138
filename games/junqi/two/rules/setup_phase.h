// The set-up phase of an open or a dark game, as the referee or one seat knows it.
//
//   draft TEXT, swap a1 b1     notes that change this seat's draft
//   layout TEXT                a seat's final layout; the opponent hears `ready`
//   layout TEXT TEXT           in open mode the second layout brings each seat the other's:
//   ready TEXT                 its mover hears the first form and the opponent the second
//   ready TEXT TEXT            spectators hear `ready`, and in open mode at last Red's layout and Blue's
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/game/game.h"
#include "games/junqi/common/rules/layout.h"
#include "games/junqi/two/rules/diagram.h"

namespace qiguan::junqi {

// The position at the start of play. An army without a layout is of unknown pieces.
Position position_of(const Rules& rules, const ByArmy<std::optional<Layout>>& layouts);

class SetupPhase {
public:
    SetupPhase(const Rules& rules, std::optional<Seat> viewer);
    static SetupPhase for_spectators(const Rules& rules);

    bool is_public() const { return is_public_; }
    const Rules& rules() const { return rules_; }
    bool is_ready(Seat seat) const { return ready_[seat]; }
    bool is_complete() const { return ready_[Seat::first] && ready_[Seat::second]; }
    // The action that ends a seat's set-up with its draft.
    std::string final_action(Seat seat) const;
    // The viewer's draft, and `unknown` for the pieces of a layout that is not known.
    Diagram diagram() const;

    // Takes lower-case text that has been through fold_width.
    Result<Action> parse(Seat seat, std::string_view text) const;
    Result<Event> judge(Seat seat, std::string_view action) const;
    Result<MoveInfo> apply(Seat seat, std::string_view event);

private:
    Layout draft(Seat seat) const;
    Result<Layout> draft_after_swap(Seat seat, std::string_view points) const;
    Result<MoveInfo> apply_note(Seat seat, std::string_view word, std::string_view rest);
    Result<MoveInfo> apply_layout(Seat seat, std::string_view event);

    Rules rules_;
    std::optional<Seat> viewer_;
    bool is_public_ = false;
    PerSeat<std::optional<Layout>> layouts_;
    PerSeat<bool> ready_;
};

}  // namespace qiguan::junqi
