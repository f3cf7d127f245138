#include "games/go/rules/history.h"

namespace qiguan::go {
namespace {

// A board is too large to keep for every step of a record of two million.
constexpr std::size_t steps_per_checkpoint = 128;

// Returns how often the stones that it leaves had stood before.
int carry_out(Position& position, Color side, const Deed& deed) {
    if (deed.verb == Deed::Verb::setup) {
        const Diagram diagram = deed.placement.applied_to(position.board().diagram());
        const int occurrences = position.occurrences_of(Board(diagram).hash());
        position.set_up(diagram);
        return occurrences;
    }
    position.play_unchecked(stone_of(side), deed.vertex);
    return position.occurrences_of(position.board().hash()) - (deed.vertex == pass ? 0 : 1);
}

}  // namespace

void History::take(Color side, const Deed& deed) {
    if (steps_.size() % steps_per_checkpoint == 0) checkpoints_.push_back(position_.moment());
    const int occurrences = carry_out(position_, side, deed);
    steps_.push_back({side, occurrences, deed_text(deed, position_.size())});
}

bool History::undo() {
    if (steps_.empty()) return false;
    const std::size_t last = steps_.size() - 1;
    const std::size_t first = last - last % steps_per_checkpoint;
    Position before(checkpoints_.back(), position_.rules());
    for (std::size_t index = first; index < last; ++index)
        carry_out(before, steps_[index].side, *read_deed(steps_[index].event, before.size()));

    position_.take_back(before.moment(), steps_.back().occurrences);
    steps_.pop_back();
    if (first == last) checkpoints_.pop_back();
    return true;
}

}  // namespace qiguan::go
