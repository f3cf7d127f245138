#include "tui/coach/hint.h"

#include <algorithm>
#include <cstddef>
#include <functional>

#include "tui/study/advice.h"
#include "tui/widgets/board.h"

namespace qiguan::tui {

Hint::Hint(const GameKind& kind, const Game& view, Seat seat, const PrincipalVariation& line,
           std::size_t notation)
    : name_(name_move(view, seat, line.actions.front(), notation)),
      picks_(picks_of(view.choices(seat), line.actions.front())) {
    // Set-up and counting have no ideas, and a pass has no place.
    if (view.status().phase != Phase::play || picks_.empty()) {
        step_ = Step::move;
        return;
    }
    idea_ = kind.coach.aim(view, line).idea;
    const Scene scene = view.scene({.seat = seat});
    if (const Cell& cell = scene.at(picks_.front()); picks_.size() > 1 && cell.piece) {
        place_ = msg("Hint: move the {0}.", cell.piece->name);
        return;
    }
    // A square of a fixed grid, since one that centred on the point would give it away.
    constexpr int side = 3;
    const Point first{std::min(picks_.front().x / side * side, scene.width - side),
                      std::min(picks_.front().y / side * side, scene.height - side)};
    for (int cell = 0; cell < side * side; ++cell)
        area_.push_back({first.x + cell % side, first.y + cell / side});
    place_ =
        msg("Hint: look between {0} and {1}.", scene.at(area_.front()).name, scene.at(area_.back()).name);
}

void Hint::tell_more() {
    step_ = step_ == Step::idea ? Step::place : Step::move;
}

Message Hint::sentence() const {
    if (step_ == Step::idea) return msg("Hint: try to {0}.", idea_);
    return step_ == Step::place ? place_ : msg("Hint: {0}.", name_);
}

void Hint::mark(Overlay& overlay) const {
    if (step_ == Step::place && area_.empty()) overlay.hint = {picks_.front()};
    if (step_ == Step::place && !area_.empty()) overlay.areas.push_back({area_, Tone::good});
    if (step_ == Step::move) overlay.hint = picks_;
}

}  // namespace qiguan::tui
