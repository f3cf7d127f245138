// What the coach says of battles, on either board.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/game/coach.h"
#include "games/junqi/common/engine/prior.h"

namespace qiguan::junqi {

// In the engine's points, and in the order of Kind. They only rank one loss against another.
inline constexpr ByKind<double> rough_values{60, 45, 30, 20, 13, 9, 6, 5, 8, 12, 28, 500};
inline constexpr double likely = 0.5;
inline constexpr double all_but_sure = 0.995;
// One danger is greater than another if by this much, in the engine's points.
inline constexpr double telling_cost = 4;

long percent(double chance);

// For the attacker. They add up to 1.
struct Odds {
    double wins = 0;
    double loses = 0;
    double both = 0;

    Battle likeliest() const;
};

// What an enemy's attack would do.
struct Harm {
    double chance = 0;  // that the piece which it hits leaves the board
    double cost = 0;    // what the attack is expected to gain, in the engine's points
};

Odds odds_of(const Rules& rules, const Belief& attacker, const Belief& defender);
// Only an engineer makes an attack that `turns` a corner.
Harm harm_of(const Rules& rules, const Belief& attacker, const Belief& defender, bool turns);

// A piece as the player knows it.
struct Combatant {
    Kind kind = unknown;
    Belief belief{};
    std::string point;

    // The chance that it is a Major General or better.
    double is_big() const { return belief[marshal] + belief[general] + belief[major_general]; }
};

struct Reason {
    const char* motif;
    Message text;
};

std::vector<Motif> shared_motifs();

Aim aim_of_attack(const Rules& rules, const Combatant& own, const Combatant& enemy,
                  bool is_beside_headquarters);
// Nothing if the attack is not wrong in itself. A bomb is wasted only if it has something better to wait for.
std::optional<Reason> fault_of_attack(const Rules& rules, const Combatant& own, const Combatant& enemy,
                                      bool has_big_enemies);
Message describe_attack(const Combatant& enemy, const Combatant& victim, double chance);
// The motif of leaving a piece of this kind to the enemy.
const char* motif_of_losing(Kind kind);
// For a mistake that loses no piece. `fault` may be empty.
Reason positional_reason(const Message& fault, const Aim& better, const Aim& played, const Mistake& mistake);

}  // namespace qiguan::junqi
