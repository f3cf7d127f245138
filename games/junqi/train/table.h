// A game of self-play: the referee's copy, and what each seat sees.
#pragma once

#include <optional>

#include "games/junqi/common/rules/names.h"
#include "games/junqi/two/rules/state.h"

namespace qiguan::junqi {

class Table {
public:
    explicit Table(const Diagram& start) : referee_(start, std::nullopt, true) {
        if (start.position.rules().mode != Mode::dark) return;
        for (const Army army : both_armies) views_[army].emplace(start, home_seat(army), true);
    }

    const State& referee() const { return referee_; }
    // Only dark mode needs a copy for each army, since a search never reads what lies face down.
    const State& view(Army army) const { return views_[army] ? *views_[army] : referee_; }
    Army turn() const { return referee_.position().turn(); }

    Result<void> play(Move move) {
        if (auto legal = referee_.check(move); !legal) return legal;
        const Report report = referee_.judge(move);
        for (auto& view : views_)
            if (auto applied = view ? view->apply(report) : Result<void>(); !applied) return applied;
        return referee_.apply(report);
    }

private:
    State referee_;
    ByArmy<std::optional<State>> views_;
};

}  // namespace qiguan::junqi
