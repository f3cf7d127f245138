#include "games/junqi/two/coach/ideas.h"

#include <optional>

#include "games/junqi/common/rules/names.h"
#include "games/junqi/two/coach/forecast.h"
#include "games/junqi/two/rules/notation.h"

namespace qiguan::junqi {
namespace {

Message idea_of_flip(const Position& position, Square square, std::optional<Army> army) {
    const Bitboard beside = adjacency[square].neighbours;
    if (army && (beside & camps & position.pieces(*army)))
        return msg("turn up a piece beside the {0}, which is safe in its camp",
                   name_of(position.kind_at(lowest_square(beside & camps & position.pieces(*army)))));
    if (army && !(straight_reach(square, position.occupied()) & position.movers(enemy_of(*army))))
        return msg("turn up a piece out of the enemy's reach");
    return msg("turn up a piece");
}

Message idea_of_step(const Outlook& outlook, Move move) {
    const Position& position = outlook.position();
    const Message own = name_of(position.kind_at(move.from));
    const Army army = position.army_at(move.from);
    const Outlook next = outlook.after(move);
    if (const auto now = outlook.danger_to(army);
        cost_of(now) > cost_of(next.danger_to(army)) + telling_cost) {
        const Kind victim = position.kind_at(now->attack.to);
        return is_mobile(victim) ? msg("get the {0} out of danger", name_of(victim))
                                 : msg("shield the {0} with the {1}", name_of(victim), own);
    }
    const Bitboard in_reach = next.position().targets(move.to) & position.pieces(enemy_of(army));
    for (const Square prey : Squares{in_reach & ~position.targets(move.from)})
        if (position.kind_at(prey) != unknown && next.odds({move.to, prey}).wins > likely &&
            !has(headquarters, move.to))
            return msg("threaten the {0} with the {1}", name_of(position.kind_at(prey)), own);
    if (const auto threat = next.danger_to(enemy_of(army));
        cost_of(threat) > cost_of(outlook.danger_to(enemy_of(army))) + telling_cost) {
        const Message attacker = name_of(next.position().kind_at(threat->attack.from));
        const Kind target = position.kind_at(threat->attack.to);
        if (target != unknown) return msg("threaten the {0} with the {1}", name_of(target), attacker);
        return has(headquarters, threat->attack.to) ? msg("threaten a headquarters with the {0}", attacker)
                                                    : msg("line up an attack with the {0}", attacker);
    }
    if (has(camps, move.to)) return msg("take a camp with the {0}", own);
    const int gained = advance_of(army, move.to) - advance_of(army, move.from);
    if (gained > 0) return msg("bring the {0} forward", own);
    return gained < 0 ? msg("bring the {0} back", own) : msg("move the {0} across", own);
}

}  // namespace

Aim aim_of(const State& state, const Outlook& outlook, const PrincipalVariation& line) {
    const auto move = read_move(line.actions.front());
    if (!move) return {};
    if (line.score.mate > 0) {
        const int moves = *line.score.mate;
        if (moves == 1) return {"flag", msg("junqi|win at once")};
        const Forecast win(state.position(), line.actions);
        if (win.takes_flag()) return {"flag", msg("take the flag in {0} moves", moves)};
        return {"flag", win.leaves_no_move()
                            ? msg("win in {0} moves, by leaving the enemy nothing to move", moves)
                            : msg("junqi|win by force in {0} moves", moves)};
    }
    if (move->is_flip()) return {{}, idea_of_flip(state.position(), move->to, state.army_of(state.turn()))};
    if (const Position& position = state.position(); has(position.face_up(), move->to))
        return aim_of_attack(position.rules(), outlook.on(move->from), outlook.on(move->to),
                             (adjacency[move->to].neighbours & headquarters &
                              position.pieces(position.army_at(move->to))) != 0);
    return {{}, idea_of_step(outlook, *move)};
}

}  // namespace qiguan::junqi
