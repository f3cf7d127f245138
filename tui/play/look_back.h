// Steps through a game's earlier positions without taking a move back.
#pragma once

#include <memory>

#include "core/match/seat_view.h"
#include "tui/terminal/key.h"

namespace qiguan::tui {

class LookBack {
public:
    // Null while the present position is shown.
    const Game* position() const { return position_.get(); }
    // How many moves led to that position.
    int moves() const { return moves_; }

    void step(const SeatView& view, int moves);
    void stop() { position_.reset(); }
    // The wheel steps at any time. Once in the past, so do the arrows, and Enter or Esc returns. Returns
    // whether the key was handled.
    bool on_key(const Key& key, const SeatView& view);

private:
    std::unique_ptr<const Game> position_;
    int moves_ = 0;
};

}  // namespace qiguan::tui
