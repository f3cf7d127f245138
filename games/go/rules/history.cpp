#include "games/go/rules/history.h"

#include <cstddef>

namespace qiguan::go {
namespace {

// A board is too large to keep for every step of a record of two million.
constexpr std::size_t steps_per_checkpoint = 128;

// Returns how many times the resulting position had occurred before.
Occurrences apply_step(Position& position, Color side, const Action& action) {
    if (action.type == Action::Type::setup) {
        const Diagram diagram = action.placement.applied_to(position.board().diagram());
        const Occurrences occurrences = position.occurrences_of(Board(diagram).hash());
        position.set_up(diagram);
        return occurrences;
    }
    position.play_unchecked(stone_of(side), action.vertex);
    Occurrences occurrences = position.occurrences_of(position.board().hash());
    if (action.vertex != pass) --occurrences[side];
    return occurrences;
}

}  // namespace

void History::push(Color side, const Action& action) {
    if (steps_.size() % steps_per_checkpoint == 0) checkpoints_.push_back(position_.snapshot());
    const Occurrences occurrences = apply_step(position_, side, action);
    steps_.push_back({side, occurrences, action_text(action, position_.size())});
}

bool History::undo() {
    if (steps_.empty()) return false;
    const std::size_t last = steps_.size() - 1;
    const std::size_t first = last - last % steps_per_checkpoint;
    Position before(checkpoints_.back(), position_.rules());
    for (std::size_t index = first; index < last; ++index)
        apply_step(before, steps_[index].side, *read_action(steps_[index].event, before.size()));

    position_.take_back(before.snapshot(), steps_.back().occurrences);
    steps_.pop_back();
    if (first == last) checkpoints_.pop_back();
    return true;
}

}  // namespace qiguan::go
