// What the threads of a search share: the transposition tables and the ABDADA claims.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "games/othello/rules/board.h"
#include "search/abdada.h"
#include "search/transposition_table.h"

namespace qiguan::othello {

// In both kinds of entry, `depth` is only the replacement priority.
struct MidgameEntry {
    std::int16_t score = 0;
    search::Bound bound = search::Bound::none;
    Square move = Square::none;
    std::uint16_t plies = 0;
    std::uint16_t depth = 0;
};

// How much ProbCut a solve uses, from the most to none.
enum class Selectivity : std::uint8_t { high, medium, low, exact };

// ProbCut's margins, in hundredths of a standard deviation: in the midgame, and in a solve by its
// selectivity.
inline constexpr int midgame_deviations = 75;
inline constexpr std::array<int, 3> solver_deviations{90, 175, 240};

struct EndgameEntry {
    std::int8_t lower = -square_count;
    std::int8_t upper = square_count;
    Square move = Square::none;
    Selectivity selectivity = Selectivity::exact;
    std::uint32_t depth = 0;
};

struct Tables {
    explicit Tables(std::size_t megabytes = 1) : midgame(megabytes), endgame(megabytes) {}

    search::TranspositionTable<MidgameEntry> midgame;
    search::TranspositionTable<EndgameEntry> endgame;
    search::AbdadaTable claims;
    bool shared = false;  // by several threads
    int age = 0;          // added to an entry's priority, so that those of earlier moves are replaced first
};

}  // namespace qiguan::othello
