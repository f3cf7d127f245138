// A hint that comes in steps: the idea, then where to look, then the move.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/game/game_kind.h"
#include "tui/painters/overlay.h"

namespace qiguan::tui {

class Hint {
public:
    // It starts at the idea. `view` is the copy of the seat that is to move.
    Hint(const GameKind& kind, const Game& view, Seat seat, const PrincipalVariation& line,
         std::size_t notation);

    void tell_more();
    void tell_all() { step_ = Step::move; }
    bool is_whole() const { return step_ == Step::move; }

    Message sentence() const;
    void mark(Overlay& overlay) const;

private:
    enum class Step : std::uint8_t { idea, place, move };

    Step step_ = Step::idea;
    Message idea_;
    Message place_;
    Message name_;
    std::vector<Point> area_;
    std::vector<Point> picks_;
};

}  // namespace qiguan::tui
