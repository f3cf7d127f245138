// What to look for in the library. A game must satisfy all that is set.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/library/library_game.h"

namespace qiguan {

// Both ends are included, and an empty one is open.
struct DateRange {
    std::string from;
    std::string to;
};

// "1996", "1996-04", "1996-04-17", or two of them around "..". Empty text is any date.
Result<DateRange> read_date_range(std::string_view typed);

// "first", "draw", "second" or "unknown".
std::string_view winner_id(Winner winner);
std::optional<Winner> winner_from_id(std::string_view id);

struct LibraryQuery {
    const GameKind* kind = nullptr;
    // Each word must occur, whatever its letter case or width.
    std::string player;
    std::string event;
    std::string opening;  // in its code, or its name in English or in `dictionary`'s language
    Message::Dictionary dictionary = nullptr;
    DateRange dates;
    std::optional<Winner> winner;
    std::optional<std::uint64_t> position;  // the hash of its key

    // By all but the position.
    bool matches(const LibraryGame& game) const;
};

}  // namespace qiguan
