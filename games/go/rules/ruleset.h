// What the players agree on before the game: the board, the way of counting, komi and handicap.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/game/game.h"
#include "games/go/rules/board.h"

namespace qiguan::go {

inline constexpr int largest_komi = most_points;

enum class RuleSet : std::uint8_t { chinese, japanese, korean, aga, nz };

enum class KoRule : std::uint8_t {
    simple,       // only the immediate retaking is forbidden
    positional,   // no move may bring back an earlier board
    situational,  // no move may bring back a board that the same player made before
};

struct RuleSetInfo {
    std::string_view id;
    std::string_view sgf_name;
    const char* title;
    bool by_territory;  // else by area
    KoRule ko;
    bool allows_suicide;  // of two stones or more
    // Counting by area gives Black a point for each handicap stone, so White gets one for each beyond this
    // many.
    std::optional<int> free_handicap_stones;
    double komi;
};

// In the order of RuleSet.
inline constexpr std::array<RuleSetInfo, 5> rule_sets{{
    {"chinese", "Chinese", translatable("go|Chinese"), false, KoRule::positional, false, 0, 7.5},
    {"japanese", "Japanese", translatable("go|Japanese"), true, KoRule::simple, false, std::nullopt, 6.5},
    {"korean", "Korean", translatable("go|Korean"), true, KoRule::simple, false, std::nullopt, 6.5},
    {"aga", "AGA", translatable("go|AGA"), false, KoRule::situational, false, 1, 7.5},
    {"nz", "NZ", translatable("go|New Zealand"), false, KoRule::situational, true, std::nullopt, 7},
}};

struct Rules {
    RuleSet set = RuleSet::chinese;
    double komi = 7.5;
    int handicap = 0;

    const RuleSetInfo& info() const { return rule_sets[static_cast<std::size_t>(set)]; }
    bool by_territory() const { return info().by_territory; }
    // White's points for Black's handicap stones.
    int compensation() const {
        return handicap > 1 ? handicap - info().free_handicap_stones.value_or(handicap) : 0;
    }
    bool operator==(const Rules&) const = default;
};

struct NamedRules {
    RuleSet set;
    bool is_exact = true;  // else it is only the nearest, and may score a game differently
};

// Takes the names that servers and programs use, in several languages, and KataGo's rule strings such as
// "koSIMPLEscoreTERRITORYtaxSEKIsui0". For those, the handicap decides whether its compensation matters.
std::optional<NamedRules> rules_named(std::string_view name, int handicap);

// Chinese players reckon komi and margins in stones, of which each is worth two points: 7.5 is "3 and 3/4".
Message stones_worth(double points);
Message komi_name(const Rules& rules);

std::vector<Option> rule_options();
// The options must be complete.
Rules rules_of(const Options& options);
// The set-up's position, which overrides the size option; or else an empty board with the handicap stones.
Result<Diagram> start_of(const Setup& setup);

int largest_handicap(int size);
// An empty board with these black stones. White moves first if there are any.
Diagram handicap_start(int size, const VertexSet& stones);
// The usual places, as GTP fixes them. Empty for a handicap of 0 or 1.
VertexSet handicap_stones(int size, int handicap);

}  // namespace qiguan::go
