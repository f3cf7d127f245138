// A game's built-in puzzles. Opening the set only indexes its rows.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "core/game/game_kind.h"
#include "core/game/puzzle.h"

namespace qiguan {

class PuzzleSet {
public:
    struct Entry {
        std::string_view id;
        int rating = 0;
        std::string_view themes;
        std::string_view row;

        // Every puzzle has the empty theme.
        bool has_theme(std::string_view theme) const;
    };

    // The text must outlive the set.
    explicit PuzzleSet(std::string_view rows);

    const std::vector<Entry>& entries() const { return entries_; }
    // Null if there is none.
    const Entry* find(std::string_view id) const;
    // The same for everybody on that day, and of middling difficulty. Null in an empty set.
    const Entry* daily(int day) const;

private:
    std::vector<Entry> entries_;
};

// Days since 1970, by the local calendar.
int today();

Result<const Motif*> find_theme(const GameKind& kind, std::string_view id);

}  // namespace qiguan
