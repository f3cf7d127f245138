#include "games/junqi/common/coach/reasons.h"

#include <algorithm>
#include <cmath>

#include "games/junqi/common/rules/names.h"

namespace qiguan::junqi {

long percent(double chance) {
    return std::lround(100 * chance);
}

Battle Odds::likeliest() const {
    return wins >= std::max(loses, both) ? Battle::wins : loses >= both ? Battle::loses : Battle::both;
}

Odds odds_of(const Rules& rules, const Belief& attacker, const Belief& defender) {
    Odds odds;
    for (const Kind one : all_kinds)
        for (const Kind two : all_kinds) {
            const Battle battle = rules.battle(one, two);
            (battle == Battle::wins    ? odds.wins
             : battle == Battle::loses ? odds.loses
                                       : odds.both) += attacker[one] * defender[two];
        }
    return odds;
}

Harm harm_of(const Rules& rules, const Belief& attacker, const Belief& defender, bool turns) {
    Harm harm;
    for (const Kind one : all_kinds)
        for (const Kind two : all_kinds) {
            const Battle battle = rules.battle(one, two);
            const double chance =
                (turns ? one == engineer : is_mobile(one)) ? attacker[one] * defender[two] : 0;
            if (kills_defender(battle)) harm.chance += chance;
            harm.cost += chance * ((kills_defender(battle) ? rough_values[two] : 0) -
                                   (kills_attacker(battle) ? rough_values[one] : 0));
        }
    return harm;
}

std::vector<Motif> shared_motifs() {
    return {{"odds", msg("motif|Attack against the odds")},
            {"open-flag", msg("motif|Open flag")},
            {"flag", msg("motif|Missed win")},
            {"wasted-bomb", msg("motif|Wasted bomb")},
            {"wasted-engineer", msg("motif|Wasted engineer")},
            {"hanging-piece", msg("motif|Hanging piece")},
            {"missed-capture", msg("motif|Missed capture")},
            {"position", msg("motif|Positional play")}};
}

Aim aim_of_attack(const Rules& rules, const Combatant& own, const Combatant& enemy,
                  bool is_beside_headquarters) {
    // An attack on a hidden piece is a try for the flag if the chance of it is this high.
    constexpr double flag_worth_a_try = 0.2;
    const Message name = name_of(own.kind);
    const Odds odds = odds_of(rules, own.belief, enemy.belief);
    if (enemy.kind != unknown)
        return odds.wins > likely
                   ? Aim{"hanging-piece", msg("take the {0} with the {1}", name_of(enemy.kind), name)}
               : enemy.kind == own.kind ? Aim{{}, msg("exchange {0}s", name)}
                                        : Aim{{}, msg("give the {0} for the {1}", name, name_of(enemy.kind))};
    if (enemy.belief[flag] > flag_worth_a_try)
        return {"odds",
                msg("try for the flag with the {0} ({1}% to find it)", name, percent(enemy.belief[flag]))};
    if (own.kind == engineer && enemy.belief[mine] > likely)
        return {"odds",
                msg("dig for a mine with the engineer ({0}% to find one)", percent(enemy.belief[mine]))};
    if (own.kind == bomb)
        return {{}, msg("use the bomb ({0}% to hit a Major General or better)", percent(enemy.is_big()))};
    if (odds.wins > all_but_sure) return {"odds", msg("attack with the {0}, which is sure to win", name)};
    if (odds.wins > likely)
        return {"odds", msg("attack with the {0} ({1}% to win)", name, percent(odds.wins))};
    if (is_beside_headquarters)
        return {{}, msg("attack beside the enemy headquarters with the {0}, to open a way in", name)};
    return {{}, msg("test an enemy piece with the {0}", name)};
}

std::optional<Reason> fault_of_attack(const Rules& rules, const Combatant& own, const Combatant& enemy,
                                      bool has_big_enemies) {
    const bool is_hidden = enemy.kind == unknown;
    if (own.kind == bomb) {
        if (!has_big_enemies || enemy.is_big() >= likely) return std::nullopt;
        return Reason{
            "wasted-bomb",
            is_hidden ? msg("This wastes a bomb: the chance that it hits a Major General or better is {0}%.",
                            percent(enemy.is_big()))
                      : msg("This spends a bomb on a mere {0}. Keep it for a Major General or better.",
                            name_of(enemy.kind))};
    }
    const Odds odds = odds_of(rules, own.belief, enemy.belief);
    if (const long mined = percent(enemy.belief[mine]); own.kind == engineer && odds.loses > likely)
        return Reason{
            "wasted-engineer",
            !is_hidden
                ? msg("This throws an engineer at the {0}. Keep it for the mines.", name_of(enemy.kind))
            : mined == 0
                ? msg("This throws an engineer at a piece that is no mine. Keep it for the mines.")
                : msg("This risks an engineer: the chance that it finds a mine is only {0}%.", mined)};
    if (odds.loses > all_but_sure)
        return Reason{"odds",
                      msg("The {0} cannot win this battle, and is lost for nothing.", name_of(own.kind))};
    if (!is_hidden || odds.wins >= odds.loses + odds.both) return std::nullopt;
    return Reason{"odds",
                  msg("From what could be known, the {0}'s chance to survive this attack was only {1}%.",
                      name_of(own.kind), percent(odds.wins))};
}

Message describe_attack(const Combatant& enemy, const Combatant& victim, double chance) {
    const Message name = name_of(victim.kind);
    if (enemy.kind != unknown)
        return msg("The {0} on {1} can take the {2} on {3}.", name_of(enemy.kind), enemy.point, name,
                   victim.point);
    if (chance > all_but_sure)
        return msg("The piece on {0} can attack the {1} on {2}, and is sure to destroy it.", enemy.point,
                   name, victim.point);
    return msg("The piece on {0} can attack the {1} on {2}. The risk of losing it is {3}%.", enemy.point,
               name, victim.point, percent(chance));
}

const char* motif_of_losing(Kind kind) {
    return kind == bomb ? "wasted-bomb" : kind == engineer ? "wasted-engineer" : "hanging-piece";
}

Reason positional_reason(const Message& fault, const Aim& better, const Aim& played, const Mistake& mistake) {
    const Message advice = better.idea == played.idea
                               ? msg("It is right to {0}, but this is the wrong point.", better.idea)
                               : msg("It was better to {0}.", better.idea);
    // In terms of the rank that is worth most nearly as much.
    const double lost = lead_lost(mistake);
    const auto gap = [lost](Kind kind) { return std::abs(rough_values[kind] - lost); };
    const Message cost = mistake.played.score.lead == 0 ? msg("Now the computer expects only a draw.")
                         : lost > rough_values[marshal] + rough_values[brigadier]
                             ? msg("That costs more than a Marshal.")
                             : msg("That costs about as much as a {0}.",
                                   name_of(*std::ranges::min_element(all_kinds.begin(),
                                                                     all_kinds.begin() + engineer, {}, gap)));
    return {"position",
            msg("sentences|{0} {1}", fault.empty() ? advice : msg("sentences|{0} {1}", fault, advice), cost)};
}

}  // namespace qiguan::junqi
