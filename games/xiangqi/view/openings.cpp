#include "games/xiangqi/view/openings.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "core/base/text.h"
#include "games/xiangqi/rules/move_writer.h"

namespace qiguan::xiangqi {
namespace {

struct Opening {
    std::string_view moves;  // Red's first move, and then others that must be among the first `plies`
    std::size_t plies;
    const char* name;
};

// The first match gives the name.
constexpr std::array<Opening, 17> openings{{
    {"h2e2 h7e7", 4, translatable("Same Direction Cannons")},
    {"h2e2 b7e7", 4, translatable("Opposite Direction Cannons")},
    {"h2e2 b9c7 h7f7 h9g7", 8, translatable("Central Cannon, Sandwich Horses")},
    {"h2e2 b9c7 h9g7", 8, translatable("Central Cannon, Screen Horses")},
    {"h2e2 h9g7 i9h9 h7i7", 6, translatable("Central Cannon, Three-Step Tiger")},
    {"h2e2 b9c7 h9i7", 6, translatable("Central Cannon, Single Horse")},
    {"h2e2", 1, translatable("Central Cannon")},
    {"c3c4 b7c7", 2, translatable("Soldier Opening, Thunder Cannon")},
    {"c3c4 g6g5", 2, translatable("Opposing Soldiers")},
    {"c3c4", 1, translatable("Soldier Opening")},
    {"g0e2", 1, translatable("Elephant Opening")},
    {"h0g2", 1, translatable("Horse Opening")},
    {"h0i2", 1, translatable("Edge Horse Opening")},
    {"h2d2", 1, translatable("Cross-Palace Cannon")},
    {"h2f2", 1, translatable("Palace Corner Cannon")},
    {"h2c2", 1, translatable("Golden Hook Cannon")},
    {"f0e1", 1, translatable("Advisor Opening")},
}};

bool fits(const Opening& opening, std::span<const Move> played, bool in_mirror) {
    played = played.first(std::min(played.size(), opening.plies));
    auto among = played.first(1);
    for (const std::string_view word : split_words(opening.moves)) {
        const Move move = *read_iccs(word);
        if (std::ranges::count(among, in_mirror ? mirrored(move) : move) == 0) return false;
        among = played;
    }
    return true;
}

}  // namespace

Message opening_name(std::span<const Move> moves) {
    if (moves.empty() || moves.size() > opening_plies) return {};
    for (const Opening& opening : openings)
        if (fits(opening, moves, false) || fits(opening, moves, true)) return msg(opening.name);
    return {};
}

}  // namespace qiguan::xiangqi
