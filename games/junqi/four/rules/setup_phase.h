// The set-up phase, as the referee, one seat or a spectator knows it.
//
//   draft TEXT, swap g6 h6    notes that change this seat's draft
//   layout TEXT               a seat's final layout; everybody else hears `ready`
//
// With the last layout, each also hears the other seats' that the mode lets it see, in the order of play.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/game.h"
#include "games/junqi/common/rules/layout.h"
#include "games/junqi/four/rules/sight.h"

namespace qiguan::junqi::four {

class SetupPhase {
public:
    explicit SetupPhase(Sight sight);

    const Sight& sight() const { return sight_; }
    bool is_ready(Seat seat) const { return ready_[seat]; }
    int seats_ready() const;
    // The action that ends a seat's set-up with its draft.
    std::string final_action(Seat seat) const;
    // The viewer's draft, and `unknown` for the pieces of a layout that is not known.
    Position position() const;

    // Takes lower-case text that has been through fold_width.
    Result<Action> parse(Seat seat, std::string_view text) const;
    Result<Event> judge(Seat seat, std::string_view action) const;
    Result<MoveInfo> apply(Seat seat, std::string_view event);

private:
    Layout draft(Seat seat) const;
    Result<Layout> draft_after_swap(Seat seat, std::string_view points) const;
    // Whose layouts a copy hears, in order, when this seat gives its own.
    std::vector<Seat> layouts_heard(const Sight& hearer, Seat mover) const;

    Sight sight_;
    PerSeat<std::optional<Layout>> layouts_;
    PerSeat<bool> ready_;
};

}  // namespace qiguan::junqi::four
