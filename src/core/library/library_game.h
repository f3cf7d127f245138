// A game as the library lists it, and as it goes in.
#pragma once

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>
#include <vector>

#include "core/openings/main_line.h"

namespace qiguan {

struct LibraryGame {
    std::int64_t id = 0;
    const GameKind* kind = nullptr;
    PerSeat<std::string> players;
    std::string event;
    std::string date;  // "2003-12-15", "2003-12", "2003" or empty
    Winner winner = Winner::unknown;
    int moves = 0;
    OpeningName opening;
};

struct PreparedGame {
    LibraryGame listed;
    // Equal for games with the same start, main line, players, event, date and winner, in whatever format.
    std::uint64_t fingerprint = 0;
    std::string stored_record;
    std::vector<KeyedMove> positions;
};

// Replays the record, which is most of an import's work and needs no database. `finished_at` dates one of the
// player's own games, and is no part of the fingerprint.
Result<PreparedGame> prepare_game(const GameKind& kind, const Record& record,
                                  std::optional<std::time_t> finished_at = {});

}  // namespace qiguan
